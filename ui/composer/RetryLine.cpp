#include "ui/composer/RetryLine.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {

RetryLine::RetryLine(QWidget *parent)
    : QWidget(parent)
    , m_label(new SpanLabel)
{
    setObjectName(u"retryLine"_s);
    auto *button = new Button(tr("Retry now"), Button::Look::Link);
    button->setHeight(24);
    QHBoxLayout *layout = row(this, {}, 8);
    layout->addWidget(m_label);
    layout->addWidget(button);
    layout->addStretch();
    hide();
    connect(button, &Button::clicked, this, &RetryLine::retryRequested);
    m_tick.setInterval(250ms);
    connect(&m_tick, &QTimer::timeout, this, &RetryLine::refresh);
}

void RetryLine::apply(const Event &event)
{
    if (const auto *retry = event.as<RetryScheduled>()) {
        m_wait = retry->wait;
        m_due.setRemainingTime(m_wait.delay);
        m_tick.start();
        show();
        refresh();
    } else if (event.as<ResponseStarted>() || event.as<Summarising>() || event.as<SideQuestionPending>()
               || event.as<TurnEnded>()) {
        m_tick.stop();
        hide();
    }
}

void RetryLine::refresh()
{
    const auto left = std::chrono::ceil<std::chrono::seconds>(m_due.remainingTimeAsDuration());
    if (m_due.hasExpired()) {
        m_tick.stop();
        hide();
    }
    m_label->setSpans(
        {TextSpan::of({u"retry"_s, &Theme::faint}),
         TextSpan::hint(tr("Retrying in %1 s · %2 · attempt %3 of %4")
                            .arg(QString::number(left.count()), m_wait.error.cause(),
                                 QString::number(m_wait.attempt), QString::number(m_wait.maxAttempts)))});
}

} // namespace systole
