#pragma once

#include "ui/sessions/SessionStatus.h"
#include "ui/widgets/Widgets.h"

namespace systole {

class Button;
class Gauge;

/// Shows the branch and the sandbox state on the left, and the context use, cache hits and cost on the right.
class StatusBar : public Surface
{
    Q_OBJECT

public:
    explicit StatusBar(QWidget *parent = nullptr);

    /// Shows `status`. If no session is shown, `status` is null and the bar names the model of `provider`,
    /// which a new session would use.
    void present(const SessionStatus *status, const Provider &provider);

signals:
    void sandboxClicked();
    void gaugeClicked();

private:
    void presentSandbox(const std::optional<SandboxChecked> &sandbox);

    SpanLabel *m_place;
    Button *m_sandbox;
    SpanLabel *m_remedy;
    SpanLabel *m_model;
    Gauge *m_gauge;
};

} // namespace systole
