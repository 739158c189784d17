#include "ui/window/StatusBar.h"

#include "core/settings/ModelCatalogue.h"
#include "ui/widgets/Box.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SpanButton.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

TextSpan value(const QString &text, int gap = 4)
{
    return {text, uiFont(12), &Theme::muted, gap};
}

TextSpan divider()
{
    return {u"|"_s, uiFont(12), &Theme::control, 12};
}

} // namespace

/// A button that shows how full the context window is, the cache hit rate and the cost.
class Gauge : public SpanButton
{
public:
    Gauge()
        : SpanButton(22)
    {
        setObjectName(u"gauge"_s);
        setToolTip(StatusBar::tr("Show what fills the context, and what it has cost"));
    }

    void present(const ContextMeasured &context, const UsageRecord &total, bool planPays)
    {
        m_share = std::min(1.0, double(context.tokens) / context.window);
        setSpans({name(),
                  value(u"%1 / %2"_s.arg(tokenText(context.tokens),
                                         context.windowIsGuessed ? u"?"_s : tokenText(context.window)),
                        barWidth + 2 * padding),
                  divider(), TextSpan::hint(StatusBar::tr("Cache hit"), 12), value(cacheHitText(total.usage)),
                  divider(), TextSpan::hint(StatusBar::tr("Cost"), 12),
                  value(planPays ? StatusBar::tr("Using ChatGPT plan") : costText(total.dollars))});
    }

protected:
    void paintEvent(QPaintEvent *event) override
    {
        SpanButton::paintEvent(event);
        QPainter painter(this);
        paintMeter(painter, {std::round(2 * padding + name().width()), 8, barWidth, 6}, m_share,
                   m_share > 0.8 ? &Theme::amberMark : &Theme::accent);
    }

private:
    static constexpr int barWidth = 76;

    static TextSpan name() { return TextSpan::hint(StatusBar::tr("Context")); }

    double m_share = 0;
};

StatusBar::StatusBar(QWidget *parent)
    : Surface(&Theme::panel, Qt::TopEdge, parent)
    , m_place(new SpanLabel)
    , m_sandbox(new Button({}, Button::Look::Flat))
    , m_remedy(new SpanLabel)
    , m_model(new SpanLabel)
    , m_gauge(new Gauge)
{
    setFixedHeight(28);
    m_sandbox->setObjectName(u"sandboxState"_s);
    m_sandbox->setHeight(22);
    m_remedy->setObjectName(u"remedy"_s);
    m_remedy->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_sandbox, &Button::clicked, this, &StatusBar::sandboxClicked);
    connect(m_gauge, &Gauge::clicked, this, &StatusBar::gaugeClicked);
    m_model->setContentsMargins(0, 0, 8, 0);
    QHBoxLayout *layout = row(this, {16, 1, 8, 0}, 8);
    layout->addWidget(m_place);
    layout->addWidget(m_sandbox);
    layout->addWidget(m_remedy, 1);
    layout->addWidget(m_model);
    layout->addWidget(m_gauge);
}

void StatusBar::present(const SessionStatus *status, const Provider &provider)
{
    if (!status)
        m_place->setSpans({TextSpan::of({u"folder"_s}), value(tr("No folder open"), 6)});
    else if (status->branch)
        m_place->setSpans({TextSpan::of({u"branch"_s}),
                           value(status->branch->isEmpty() ? tr("detached HEAD") : *status->branch, 6)});
    else
        m_place->setSpans({TextSpan::of({u"folder"_s}), value(withHomeAsTilde(status->folder()), 6)});
    presentSandbox(status ? status->sandbox : std::nullopt);

    m_model->setVisible(!status);
    m_gauge->setVisible(status && status->context);
    if (!status) {
        m_model->setSpans({value(provider.model.isEmpty()
                                     ? provider.title
                                     : u"%1 · %2"_s.arg(provider.title, modelInfo(provider.model).name))});
    } else if (status->context) { // What an API key has paid for earlier in the session stays in view.
        const UsageRecord total = status->usageTotals.total();
        m_gauge->present(*status->context, total,
                         status->model && status->model->provider.usesPlan()
                             && total.dollars.value_or(0) == 0);
    }
}

void StatusBar::presentSandbox(const std::optional<SandboxChecked> &sandbox)
{
    m_sandbox->setVisible(sandbox.has_value());
    m_remedy->setSpans({{sandbox ? sandbox->problem : QString(), uiFont(12), &Theme::amber}});
    if (!sandbox)
        return;
    m_sandbox->setText(sandbox->works()       ? tr("Sandbox on")
                           : sandbox->enabled ? tr("No sandbox")
                                              : tr("Sandbox off"));
    m_sandbox->setLeadingIcon(sandbox->works() ? Icon{u"shield-check"_s, &Theme::green}
                                               : Icon{u"alert"_s, &Theme::amber});
}

} // namespace systole
