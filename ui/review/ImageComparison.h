#pragma once

#include "core/changes/ChangeSet.h"

#include <QImage>
#include <QWidget>

namespace systole {

/// Shows an image before and after a change, side by side. It decodes them when it first comes into view.
class ImageComparison : public QWidget
{
    Q_OBJECT

public:
    ImageComparison(const FileChange &change, QWidget *parent);

    /// Returns true for a change to a binary file whose name says that it is an image.
    static bool canShow(const FileChange &change);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    struct Picture {
        QImage image; ///< Scaled down if it is large.
        QString caption;
    };

    static Picture decode(const FileState &state, const QString &title);

    FileChange m_change;
    bool m_isRequested = false;
    QList<Picture> m_pictures;
};

} // namespace systole
