#include "ui/panel/TerminalPage.h"

#include "ui/textview/TerminalView.h"

#include <QPointer>

#include <csignal>

using namespace Qt::StringLiterals;

namespace systole {

TerminalPage::TerminalPage(SessionConnection &session, Place expected)
    : TerminalPage(session, expected, new TerminalView)
{
}

TerminalPage::TerminalPage(SessionConnection &session, const TerminalInfo &terminal)

    : TerminalPage(session, terminal.place)

{
    m_hasStarted = true;

    adopt(terminal);
}

TerminalPage::TerminalPage(SessionConnection &session, Place expected, TerminalView *view)
    : PanelPage(session, view)
    , m_terminal(view)
    , m_place(expected)
{
    connect(view, &TerminalView::inputMade, this, &TerminalPage::send);
    connect(view, &TerminalView::findRequested, this, &PanelPage::find);
}

PanelPage::Label TerminalPage::label() const
{
    const bool isInDraft = m_place == Place::Draft;
    return {{u"terminal"_s},
            m_program.isEmpty() ? tr("Terminal") : m_program,
            m_hasEnded      ? tr("ended")
                : isInDraft ? tr("draft")
                            : tr("real files"),
            isInDraft && !m_hasEnded ? &Theme::accent : &Theme::faint,
            isInDraft
                ? tr("This shell works in the draft. What it changes in the project comes to the review.")
                : tr("This shell works on the project's real files.")};
}

void TerminalPage::showEvent(QShowEvent *)
{
    // The call is queued, because the splitter gives the panel its height only after showing it.
    if (!std::exchange(m_hasStarted, true))
        QMetaObject::invokeMethod(this, &TerminalPage::start, Qt::QueuedConnection);
}

void TerminalPage::start()
{
    m_typedAhead.removeIf(
        [](const TerminalInput &input) { return std::holds_alternative<TerminalSize>(input); });
    // The session is the context, so that a shell whose tab has been closed meanwhile is still hung up.
    whenFinished(session().send(request::OpenTerminal{m_terminal->gridSize(), isDarkTheme()}), &session(),
                 [page = QPointer(this), &connection = session()](const Result<TerminalInfo> &opened) {
                     if (page)
                         page->adopt(opened);
                     else if (opened)
                         connection.send(request::CloseTerminal{opened->id});
                 });
}

void TerminalPage::adopt(const Result<TerminalInfo> &opened)
{
    if (!opened) {
        end(opened.error().message);
        return;
    }
    m_id = opened->id;
    m_place = opened->place;
    emit labelChanged();
    for (const TerminalInput &input : std::exchange(m_typedAhead, {}))
        send(input);
}

void TerminalPage::send(const TerminalInput &input)
{
    if (m_hasEnded)
        return;
    if (m_id.isEmpty())
        m_typedAhead.append(input);
    else
        session().send(request::SendToTerminal{m_id, input});
}

void TerminalPage::hangUp()
{
    if (!m_id.isEmpty())
        session().send(request::CloseTerminal{m_id});
}

void TerminalPage::apply(const Event &event)
{
    if (const auto *updated = event.as<TerminalUpdated>(); updated && updated->id == m_id) {
        m_terminal->present(updated->frame);
        if (std::exchange(m_program, updated->frame.program) != updated->frame.program)
            emit labelChanged();
    } else if (const auto *ended = event.as<TerminalEnded>(); ended && ended->id == m_id) {
        constexpr int hungUp = 128 + SIGHUP;
        end(m_place == Place::Draft && ended->exitCode == hungUp
                ? tr("The shell has ended with its draft.")
                : tr("The shell has ended with exit code %1.").arg(ended->exitCode));
        if (ended->exitCode == 0)
            emit closeRequested();
    }
}

void TerminalPage::end(const QString &notice)
{
    m_hasEnded = true;
    m_program.clear();
    showNotice(notice);
    emit labelChanged();
}

void TerminalPage::sendSelectionToChat()
{
    if (m_terminal->hasSelection())
        attach(tr("Terminal output"), m_terminal->selection());
}

} // namespace systole
