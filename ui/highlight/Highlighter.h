#pragma once

#include "ui/highlight/HighlightProtocol.h"

#include <QPointer>
#include <QProcess>
#include <QTimer>

namespace systole {

/// Gets syntax colours from the systole-highlighter process, which is started on first use. If that program
/// is missing, crashes or hangs, the text stays uncoloured.
class Highlighter : public QObject
{
    Q_OBJECT

public:
    static constexpr qsizetype maxTextLength = 2 << 20;
    using Receiver = std::function<void(const highlighting::Colours &)>;

    explicit Highlighter(QObject *parent = nullptr);
    ~Highlighter() override;

    /// Queues a request, replacing any waiting request with the same `context` and `key`. `receiver` is not
    /// called if `context` has been destroyed. Nor is it called if the request is replaced, the text is too
    /// long, or the process fails.
    void request(QObject *context, qint64 key, const highlighting::Request &request,
                 const Receiver &receiver);

private:
    struct Job {
        QPointer<QObject> context;
        qint64 key = 0;
        highlighting::Request request;
        Receiver receiver;
    };

    void sendNext();
    void readAnswer();
    void moveOn();

    QProcess m_helper;
    QTimer m_deadline;
    QList<Job> m_waiting;
    std::optional<Job> m_current;
};

} // namespace systole
