#include "ui/window/StatusBar.h"

#include "ui/chat/BoundaryText.h"
#include "ui/theme/Button.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

Run value(const QString &text, int gap = 4)
{
    return {text, uiFont(12), &Theme::muted, gap};
}

Run divider()
{
    return {u"|"_s, uiFont(12), &Theme::control, 12};
}

QString costText(std::optional<double> dollars)
{
    if (!dollars)
        return StatusBar::tr("unknown");
    return *dollars > 0 && *dollars < 0.005 ? u"< $0.01"_s : u"$%1"_s.arg(*dollars, 0, 'f', 2);
}

} // namespace

StatusBar::StatusBar(QWidget *parent)
    : Surface(&Theme::panel, Qt::TopEdge, parent)
    , m_place(new RunLabel)
    , m_sandbox(new Button({}, Button::Look::Flat))
    , m_remedy(new RunLabel)
    , m_contextName(new RunLabel({Run::hint(tr("Context"))}))
    , m_gaugeSpace(new QWidget)
    , m_figures(new RunLabel)
{
    setFixedHeight(28);
    m_figures->setObjectName(u"figures"_s);
    m_gaugeSpace->setFixedSize(76, 6);
    m_sandbox->setObjectName(u"sandboxState"_s);
    m_sandbox->setHeight(22);
    m_remedy->setObjectName(u"remedy"_s);
    m_remedy->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_sandbox, &Button::clicked, this, &StatusBar::sandboxClicked);
    QHBoxLayout *layout = row(this, {16, 1, 16, 0}, 8);
    layout->addWidget(m_place);
    layout->addWidget(m_sandbox);
    layout->addWidget(m_remedy, 1);
    layout->addWidget(m_contextName);
    layout->addWidget(m_gaugeSpace);
    layout->addWidget(m_figures);
    present(nullptr);
}

void StatusBar::present(const SessionStatus *status)
{
    if (!status)
        m_place->setRuns({Run::of({u"folder"_s}), value(tr("No folder open"), 6)});
    else if (status->branch)
        m_place->setRuns({Run::of({u"branch"_s}),
                          value(status->branch->isEmpty() ? tr("detached HEAD") : *status->branch, 6)});
    else
        m_place->setRuns({Run::of({u"folder"_s}), value(withHomeAsTilde(status->root), 6)});
    presentSandbox(status ? status->sandbox : std::nullopt);

    const bool measured = status && status->context;
    for (QWidget *widget : std::initializer_list<QWidget *>{m_contextName, m_gaugeSpace, m_figures})
        widget->setVisible(measured);
    if (!measured)
        return;

    const Usage usage = status->spending.total().usage;
    m_contextShare = std::min(1.0, double(status->context->tokens) / status->context->window);
    m_figures->setRuns(
        {value(u"%1 / %2"_s.arg(tokenText(status->context->tokens), tokenText(status->context->window))),
         divider(), Run::hint(tr("Cache hit"), 12),
         value(u"%1%"_s.arg(100 * usage.cacheRead / std::max<qint64>(1, usage.promptSize()))), divider(),
         Run::hint(tr("Cost"), 12), value(costText(status->spending.total().dollars))});
    update();
}

void StatusBar::presentSandbox(const std::optional<SandboxChecked> &sandbox)
{
    m_sandbox->setVisible(sandbox.has_value());
    m_remedy->setRuns({{sandbox ? sandbox->problem : QString(), uiFont(12), &Theme::amber}});
    if (!sandbox)
        return;
    m_sandbox->setText(sandbox->works()       ? tr("Sandbox on")
                           : sandbox->enabled ? tr("No sandbox")
                                              : tr("Sandbox off"));
    m_sandbox->setLeadingIcon(sandbox->works() ? Icon{u"shield-check"_s, &Theme::green}
                                               : Icon{u"alert"_s, &Theme::amber});
}

void StatusBar::paintEvent(QPaintEvent *event)
{
    Surface::paintEvent(event);
    if (m_gaugeSpace->isHidden())
        return;
    QPainter painter(this);
    QRectF bar = m_gaugeSpace->geometry();
    paintBox(painter, bar, &Theme::control, nullptr, 2);
    bar.setWidth(std::max(3.0, bar.width() * m_contextShare));
    paintBox(painter, bar, m_contextShare > 0.8 ? &Theme::amberMark : &Theme::accent, nullptr, 2);
}

} // namespace systole
