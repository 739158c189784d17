#pragma once

#include "core/session/Backend.h"
#include "ui/widgets/FramedDialog.h"
#include "ui/widgets/Shortcuts.h"
#include "ui/widgets/Widgets.h"

class QStackedWidget;

namespace systole {

class GeneralPage;
class McpPage;
class MemoryPage;
class ProvidersPage;
class SetUpPage;
struct SessionStatus;

/// Holds the settings pages. Each change is saved at once.
class SettingsDialog : public FramedDialog
{
    Q_OBJECT

public:
    enum class Page { General, Providers, SideJobs, Memory, Keys, Mcp, Permissions, SetUp };

    /// `session` is the status of the session that the window shows. Its root is empty if none is shown.
    SettingsDialog(Backend &backend, Page page, const SessionStatus &session,
                   const QList<KeyBinding> &bindings, QWidget *parent);

    /// Shows `text` above all pages.
    void showCaution(const QString &text);
    void showServers(const QList<McpStatus> &servers);
    void done(int result) override;

signals:
    /// Emitted when a save begins. The dialog may be closed before `saving` finishes.
    void saveStarted(const QFuture<systole::Result<void>> &saving);
    void serverRestartRequested(const QString &name);
    void serverSignInRequested(const QString &name);
    void serverSignOutRequested(const QString &name);

private:
    void withSettings(const std::function<void(const Settings &)> &receiver);
    void addOwnPages(const Settings &settings, const std::optional<Provider> &inUse);
    void commit();
    void showPage(Page page);
    void watch(const QFuture<Result<void>> &saving);
    void showProblem(const Error &error);

    Backend &m_backend;
    QString m_root;
    QList<KeyBinding> m_bindings;
    QStackedWidget *m_pages;
    McpPage *m_servers;
    SetUpPage *m_setUp;
    MemoryPage *m_memory = nullptr;
    GeneralPage *m_general = nullptr;
    ProvidersPage *m_providers = nullptr;
    TextLabel *m_caution;
    TextLabel *m_problem;
};

} // namespace systole
