#pragma once

#include "core/session/Backend.h"
#include "ui/theme/FramedDialog.h"

class QStackedWidget;

namespace systole {

class PermissionsPage;

/// The pages of settings. What is changed on them is saved at once.
class SettingsDialog : public FramedDialog
{
    Q_OBJECT

public:
    enum class Page { General, Permissions };

    /// `root` is empty if no project is open, and then there is no `sandbox` either.
    SettingsDialog(Backend &backend, Page page, const QString &root,
                   const std::optional<SandboxChecked> &sandbox, QWidget *parent);

signals:
    /// The dialog may be closed before it has finished.
    void saveStarted(const QFuture<systole::Result<void>> &saving);
    void keyChangeRequested();

private:
    void loadGeneralPage(QWidget *holder);
    void watch(const QFuture<Result<void>> &saving);
    void showProblem(const Error &error);

    Backend &m_backend;
    TextLabel *m_problem;
};

} // namespace systole
