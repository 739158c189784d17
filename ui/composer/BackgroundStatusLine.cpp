#include "ui/composer/BackgroundStatusLine.h"

using namespace Qt::StringLiterals;

namespace systole {

namespace {

QStringList heldAmong(const QList<McpStatus> &servers)
{
    QStringList names;
    for (const McpStatus &server : servers) {
        if (server.isHeld)
            names.append(server.name);
    }
    return names;
}

} // namespace

BackgroundStatusLine::BackgroundStatusLine(QWidget *parent)
    : SpanLabel({}, {}, parent)
{
    setObjectName(u"sideWorkLine"_s);
    hide();
}

void BackgroundStatusLine::apply(const Event &event)
{
    if (const auto *summary = event.as<Summarising>())
        m_summarising = summary->underWay;
    else if (const auto *aside = event.as<SideQuestionPending>())
        m_question = aside->question;
    else if (const auto *changed = event.as<McpChanged>())
        m_heldServers = heldAmong(changed->servers);
    else
        return;
    TextSpans spans;
    if (!m_heldServers.isEmpty())
        spans << TextSpan::of({u"lock"_s, &Theme::amber})
              << TextSpan{
                     tr("Using %1. No other session can until the turn ends").arg(m_heldServers.join(u", ")),
                     uiFont(12), &Theme::amber};
    if (m_summarising || !m_question.isEmpty())
        spans << TextSpan::of({u"spinner"_s, &Theme::accent})
              << TextSpan::hint(m_summarising ? tr("Summarising the conversation to make room")
                                              : tr("Asking on the side: %1").arg(m_question));
    setSpans(spans);
    setVisible(!spans.isEmpty());
}

} // namespace systole
