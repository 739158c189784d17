#pragma once

#include "core/session/Backend.h"
#include "ui/theme/FramedDialog.h"

class QStackedWidget;

namespace systole {

class GeneralPage;
class ProvidersPage;
struct SessionStatus;

/// The pages of settings. What is changed on them is saved at once.
class SettingsDialog : public FramedDialog
{
    Q_OBJECT

public:
    enum class Page { General, Providers, SideJobs, Permissions };

    /// `session` is the one that is shown, with an empty root if there is none.
    SettingsDialog(Backend &backend, Page page, const SessionStatus &session, QWidget *parent);

    void done(int result) override;

signals:
    /// The dialog may be closed before it has finished.
    void saveStarted(const QFuture<systole::Result<void>> &saving);

private:
    void withSettings(const std::function<void(const Settings &)> &receiver);
    void addOwnPages(const Settings &settings, const std::optional<Provider> &inUse);
    void turnTo(Page page);
    void watch(const QFuture<Result<void>> &saving);
    void showProblem(const Error &error);

    Backend &m_backend;
    QStackedWidget *m_pages;
    GeneralPage *m_general = nullptr;
    ProvidersPage *m_providers = nullptr;
    TextLabel *m_problem;
};

} // namespace systole
