#pragma once

#include "ui/highlight/HighlightProtocol.h"

#include <QPointer>
#include <QProcess>
#include <QTimer>

namespace systole {

/// Gets syntax colours from systole-highlighter, which it starts on first use. If that is missing, crashes or
/// hangs, text stays plain.
class Highlighter : public QObject
{
    Q_OBJECT

public:
    using Receiver = std::function<void(const highlighting::Colours &)>;

    explicit Highlighter(QObject *parent = nullptr);
    ~Highlighter() override;

    /// Replaces a waiting request with the same `context` and `key`. `receiver` is not called once `context`
    /// is gone.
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
