#pragma once

#include "core/base/Result.h"
#include "core/conversation/Prompt.h"

#include <QWidget>

class QGridLayout;
class QMimeData;

namespace systole {

class TextLabel;

/// Shows the attachments of the message being written, as chips. Files are read and images are scaled on a
/// thread pool.
class AttachmentBar : public QWidget
{
    Q_OBJECT

public:
    explicit AttachmentBar(QWidget *parent = nullptr);

    /// Returns true if `data` holds files, an image, or text that is too long for the text box.
    static bool canAttach(const QMimeData &data);
    void add(const QMimeData &data);
    void addFiles(const QStringList &paths);
    void addText(const QString &name, const QString &text);

    const QList<Attachment> &attachments() const { return m_attachments; }
    void setAttachments(const QList<Attachment> &attachments);
    bool isLoading() const { return !m_loads.isEmpty(); }
    /// Returns true if the bar shows why something could not be attached.
    bool showsProblem() const;

signals:
    /// Emitted when the attachments change, and when loading starts or ends.
    void changed();
    /// Emitted when the user removes an attachment. The chip's button disappears, so the focus must move.
    void removed();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    using Load = std::function<Result<Attachment>()>;

    void load(const QList<Load> &loads);
    void loadNext();
    void refresh();
    void layOutChips();
    QWidget *makeChip(qsizetype index);

    QList<Attachment> m_attachments;
    QList<Load> m_loads; ///< The queued loads. The first is running.
    QStringList m_problems;
    QGridLayout *m_chips;
    TextLabel *m_problem;
};

} // namespace systole
