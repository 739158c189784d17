#pragma once

#include "ui/sessions/SessionStatus.h"
#include "ui/widgets/Widgets.h"

namespace systole {

class Button;
class Gauge;

/// The branch and the sandbox on the left; context, cache and cost on the right.
class StatusBar : public Surface
{
    Q_OBJECT

public:
    explicit StatusBar(QWidget *parent = nullptr);

    /// `status` is null if no session is shown. Then it names the model that a new one would have.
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
