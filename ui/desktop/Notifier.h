#pragma once

#include <QHash>
#include <QObject>

namespace systole {

class SessionBus;

/// Desktop notifications, at most one for each session.
class Notifier : public QObject
{
    Q_OBJECT

public:
    explicit Notifier(const SessionBus &bus);
    ~Notifier() override;

    /// Both texts are plain.
    void notify(const QString &sessionId, const QString &title, const QString &text);
    void withdraw(const QString &sessionId);

signals:
    void clicked(const QString &sessionId);

private slots:
    void takeClick(uint notification);

private:
    const SessionBus &m_bus;
    QHash<QString, uint> m_shown; ///< 0 until the server has answered.
};

} // namespace systole
