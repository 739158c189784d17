#pragma once

#include <QHash>
#include <QObject>

namespace systole {

class SessionBus;

/// Shows desktop notifications, at most one for each session.
class Notifier : public QObject
{
    Q_OBJECT

public:
    explicit Notifier(const SessionBus &bus);
    ~Notifier() override;

    /// Shows or replaces the session's notification. `title` and `text` are plain text, not markup.
    void notify(const QString &sessionId, const QString &title, const QString &text);
    /// Shows a notification that stays after Systole has quit, and so cannot be clicked.
    void notifyAtExit(const QString &title, const QString &text);
    void withdraw(const QString &sessionId);

signals:
    void clicked(const QString &sessionId);

private slots:
    void takeClick(uint notification);

private:
    const SessionBus &m_bus;
    /// The notification ids, by session id. An id is 0 until the notification server has replied.
    QHash<QString, uint> m_shown;
};

} // namespace systole
