#pragma once

#include "core/session/Backend.h"

#include <QObject>

class QStackedWidget;

namespace systole {

class WelcomePage;

/// Turns what the user wants to open into a plan, by way of the welcome page if there is no key yet.
class SessionOpener : public QObject
{
    Q_OBJECT

public:
    /// The welcome page goes into `pages`. `settings` are those that hold outside any project.
    SessionOpener(Backend &backend, const Settings &settings, QStackedWidget &pages);

    /// Takes the working folder if there is a key, and that folder can be a project.
    void startWithoutFolder();
    /// `phrase` comes back with planned().
    void open(const SessionChoice &choice, const QString &phrase = {});
    void openFolder(const QString &folder) { open({.folder = folder}); }
    void pickFolder();

    void showWelcomeWithProblem(const QString &text);
    /// For when the settings may have changed behind it.
    void refreshWelcome();

signals:
    void planned(const systole::SessionInfo &info, const QString &phrase);
    void failed(const QString &reason);
    void welcomeShown();
    void keyNotStored(const QString &explanation);
    void saveStarted(const QFuture<systole::Result<void>> &saving);

private:
    void tryWorkingFolder(const Settings &settings);
    void makePlan(const SessionChoice &choice, const QString &phrase);
    /// Calls `then` with whether the chosen provider has the key that it needs, or else `retry`, if another
    /// has become the chosen one.
    void checkKey(const Settings &settings, const std::function<void(bool)> &then,
                  const std::function<void()> &retry);

    WelcomePage *welcomePage();
    bool showsWelcome() const;
    void showWelcome(const Settings &settings, const QString &destination);

    Backend &m_backend;
    const Settings &m_settings;
    QStackedWidget &m_pages;
    WelcomePage *m_welcome = nullptr; ///< Most runs never need it.
    std::optional<SessionChoice> m_pendingChoice; ///< Waits for a key.
    QString m_openingId; ///< A stored session that is being loaded.
};

} // namespace systole
