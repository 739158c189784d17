#pragma once

#include "ui/sessions/SessionStatus.h"
#include "ui/theme/Widgets.h"

namespace systole {

class Button;

/// The branch and the sandbox on the left; context, cache and cost on the right.
class StatusBar : public Surface
{
    Q_OBJECT

public:
    explicit StatusBar(QWidget *parent = nullptr);

    /// Null if no session is shown.
    void present(const SessionStatus *status);

signals:
    void sandboxClicked();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void presentSandbox(const std::optional<SandboxChecked> &sandbox);

    RunLabel *m_place;
    Button *m_sandbox;
    RunLabel *m_remedy;
    RunLabel *m_contextName;
    QWidget *m_gaugeSpace;
    RunLabel *m_figures;
    double m_contextShare = 0;
};

} // namespace systole
