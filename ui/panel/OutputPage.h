#pragma once

#include "ui/chat/OutputSource.h"
#include "ui/panel/DocumentPage.h"
#include "ui/textview/PagedText.h"

namespace systole {

class Button;

/// Shows a command's whole output. While the command runs as a background job, the page follows the output,
/// and offers the job's ports as links.
class OutputPage : public DocumentPage
{
    Q_OBJECT

public:
    OutputPage(SessionConnection &session, const OutputSource &source, const QList<BackgroundJob> &jobs);

    QString key() const { return m_source.key(); }

    Label label() const override;
    void apply(const Event &event) override;

protected:
    QString jobId() const override { return m_isRunning ? m_source.outputId : QString(); }

private:
    struct Loaded {
        PagedText finished; ///< The lines that have their end.
        PagedText shown;
        QList<QUrl> localAddresses;
    };

    static Loaded load(PagedText text, const OutputPart &part);
    void readMore();
    void showText(const QString &text);
    void setJobs(const QList<BackgroundJob> &jobs);
    void offerPort(const QUrl &url);

    OutputSource m_source;
    PagedText m_finished;
    qint64 m_offset = 0;
    bool m_isReading = false;
    bool m_isStale = false;
    bool m_isRunning = false;
    QMap<int, Button *> m_ports;
    Button *m_stop;
};

} // namespace systole
