#pragma once

#include "core/remote/Hosts.h"

#include <QObject>

class QStackedWidget;

namespace systole {

class WelcomePage;

/// Prepares the session that the user wants to open. It shows the welcome page first if an API key is
/// missing.
class SessionOpener : public QObject
{
    Q_OBJECT

public:
    /// The welcome page is added to `pages`. `settings` are the settings that apply outside any project.
    SessionOpener(Hosts &hosts, const Settings &settings, QStackedWidget &pages);

    /// Opens the working directory as a project. Shows the welcome page instead if a key is missing, or if
    /// that directory is the root or the home folder.
    void startWithoutFolder();
    /// Prepares the session and emits prepared(), which passes `phrase` on unchanged.
    void open(const SessionChoice &choice, const QString &phrase = {});
    void openFolder(const QString &folder) { open({.folder = folder}); }
    void pickFolder();
    bool isOpening(const QString &id) const { return m_openingId == id; }
    bool isOpeningStoredSession() const { return !m_openingId.isEmpty(); }

    void showWelcomeWithProblem(const QString &text);
    void clearProblem();
    /// Reloads the settings into the welcome page, if it is shown. Call it when they may have changed.
    void refreshWelcome();

signals:
    void prepared(const systole::SessionInfo &info, const QString &phrase);
    void failed(const QString &reason);
    void remoteFolderRequested();
    void welcomeShown();
    void keyNotStored(const QString &explanation);
    void saveStarted(const QFuture<systole::Result<void>> &saving);

private:
    void tryWorkingFolder(const Settings &settings);
    void makePlan(const SessionChoice &choice, const QString &phrase);
    /// Calls `then` with true if the chosen provider is ready to use, or with false if it lacks a key or an
    /// address. Calls `retry` instead if the backend switches to a provider that the environment configures.
    void checkKey(const Settings &settings, const std::function<void(bool)> &then,
                  const std::function<void()> &retry);

    WelcomePage *welcomePage();
    bool showsWelcome() const;
    void showWelcome(const Settings &settings, const QString &destination);

    Hosts &m_hosts;

    Backend &m_backend; ///< This machine's.
    const Settings &m_settings;
    QStackedWidget &m_pages;
    WelcomePage *m_welcome = nullptr; ///< Created on demand, since most runs never show it.
    std::optional<SessionChoice> m_pendingChoice; ///< The session to open once a key has been entered.
    QString m_openingId; ///< The id of the stored session that is being loaded.
};

} // namespace systole
