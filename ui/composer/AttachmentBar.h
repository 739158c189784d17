#pragma once

#include "core/base/Result.h"
#include "core/conversation/Prompt.h"

#include <QWidget>

class QGridLayout;
class QMimeData;

namespace systole {

class TextLabel;

/// The attachments of the message that is being written, as chips. Files are read and images scaled on a
/// pool.
class AttachmentBar : public QWidget
{
    Q_OBJECT

public:
    explicit AttachmentBar(QWidget *parent = nullptr);

    /// Whether it holds files, an image, or more text than a text box should.
    static bool takes(const QMimeData &data);
    void add(const QMimeData &data);
    void addFiles(const QStringList &paths);

    const QList<Attachment> &attachments() const { return m_attachments; }
    void setAttachments(const QList<Attachment> &attachments);
    bool isLoading() const { return !m_loads.isEmpty(); }
    bool showsProblem() const;

signals:
    /// Also when loading has ended.
    void changed();
    /// By the user, who has then nothing left to point at.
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
    QList<Load> m_loads; ///< The first is under way.
    QStringList m_problems;
    QGridLayout *m_chips;
    TextLabel *m_problem;
};

} // namespace systole
