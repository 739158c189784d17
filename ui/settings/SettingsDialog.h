#pragma once

#include "core/session/Backend.h"
#include "ui/widgets/FramedDialog.h"
#include "ui/widgets/Widgets.h"

class QStackedWidget;

namespace systole {

class GeneralPage;
class McpPage;
class MemoryPage;
class ProvidersPage;
struct SessionStatus;

/// The pages of settings. What is changed on them is saved at once.
class SettingsDialog : public FramedDialog
{
    Q_OBJECT

public:
    enum class Page { General, Providers, SideJobs, Memory, Mcp, Permissions };

    /// `session` is the one that is shown, with an empty root if there is none.
    SettingsDialog(Backend &backend, Page page, const SessionStatus &session, QWidget *parent);

    void showServers(const QList<McpStatus> &servers);
    void done(int result) override;

signals:
    /// The dialog may be closed before it has finished.
    void saveStarted(const QFuture<systole::Result<void>> &saving);
    void serverRestartRequested(const QString &name);

private:
    void withSettings(const std::function<void(const Settings &)> &receiver);
    void addOwnPages(const Settings &settings, const std::optional<Provider> &inUse);
    void commit();
    void turnTo(Page page);
    void watch(const QFuture<Result<void>> &saving);
    void showProblem(const Error &error);

    Backend &m_backend;
    QString m_root;
    QStackedWidget *m_pages;
    McpPage *m_servers;
    MemoryPage *m_memory = nullptr;
    GeneralPage *m_general = nullptr;
    ProvidersPage *m_providers = nullptr;
    TextLabel *m_problem;
};

} // namespace systole
