#include "ui/chat/ChatModel.h"

#include "core/base/Overloaded.h"
#include "core/base/Text.h"
#include "ui/chat/BoundaryText.h"
#include "ui/chat/MarkdownRows.h"

namespace systole {

void ChatModel::apply(const Event &event)
{
    std::visit(
        Overloaded{
            [&](const ResponseStarted &) {
                m_responseStart = rowCount();
                m_streaming = true;
            },
            [&](const Delta &delta) { addDelta(delta, event.time); },
            [&](const ResponseDiscarded &) {
                m_open.reset();
                if (m_streaming)
                    truncate(m_responseStart);
                endResponse();
            },
            [&](const MessageRecorded &recorded) { addMessage(*recorded.message, event.time); },
            [&](const ToolQueued &call) { addCall(call, event.time); },
            [&](const BatchSummary &summary) { addSummary(summary); },
            [&](const TodosChanged &changed) { addTodos(changed); },
            [&](const Warning &warning) { addNotice(NoticeRow::Kind::Warning, warning.text); },
            [&](const BoundaryRecorded &recorded) {
                appendOrHold(
                    {BoundaryRow{boundaryTitle(recorded.boundary), boundaryDetail(recorded.boundary)}});
            },
            [&](const FellBack &fallback) {
                addNotice(NoticeRow::Kind::Warning,
                          tr("%1: %2. %3 takes over for this turn.")
                              .arg(fallback.from, fallback.error.cause(), fallback.to));
            },
            [&](const CommandAnswered &command) { addCommand(command); },
            [&](const DraftDiscarded &) {
                addNotice(NoticeRow::Kind::Information, tr("The draft was discarded."));
            },
            [&](const Remembered &kept) {
                addNotice(NoticeRow::Kind::Information, tr("Remembered: %1").arg(kept.note));
            },
            [&](const SubagentEvent &nested) {
                if (const auto *call = nested.event->as<ToolQueued>())
                    updateCall({event.time,
                                ToolProgress{nested.parentCallId,
                                             ToolStatus{*call}.verb() + u' ' + call->subject.left(200)}});
            },
            [&](const ToolFinished &finished) {
                updateCall(event);
                if (!finished.report.userNote.isEmpty())
                    appendOrHold({PromptRow{finished.report.userNote}});
            },
            [&](const UserCommandUpdated &command) { updateUserCommand(command, event.time); },
            [&](const Rewound &rewound) { addRewind(rewound); },
            [&](const TurnEnded &ended) { endTurn(ended); }, [&](const auto &) { updateCall(event); }},
        event.data);
}

QList<ChatRow> ChatModel::rowsFor(const QList<Event> &history, Rewinding rewinding)
{
    ChatModel model(rewinding);
    for (const Event &event : history)
        model.apply(event);
    return model.m_rows;
}

void ChatModel::showHistory(const QList<ChatRow> &rows)
{
    truncate(0);
    appendOrHold(rows);
    m_responseStart = rowCount();
    emit replaced();
}

void ChatModel::addMarkdown(const QString &source)
{
    appendOrHold(rowsOf(source));
}

void ChatModel::addRewind(const Rewound &rewound)
{
    const Rewind &rewind = rewound.rewind;
    const QString text = rewind.appliesDraft
        ? (rewind.files > 0 ? tr("The draft was applied to %n file(s).", nullptr, rewind.files)
                            : tr("Nothing of the draft was applied."))
        : !rewind.conversation ? tr("%n file(s) rewound.", nullptr, rewind.files)
        : rewind.files > 0     ? tr("The conversation and %n file(s) were rewound.", nullptr, rewind.files)
                               : tr("The conversation was rewound.");
    appendOrHold({NoticeRow{NoticeRow::Kind::Rewound, text, rewound.id}});
    emit announced(text);
}

void ChatModel::updateUserCommand(const UserCommandUpdated &command, Milliseconds time)
{
    const auto update = [&](ChatRow &row) {
        auto *tools = std::get_if<ToolsRow>(&row);
        if (!tools || tools->calls.constFirst().status.call.callId != command.id)
            return false;
        tools->calls.first().status.apply(
            command.report ? Event{time, ToolFinished{command.id, *command.report, command.output}}
                           : Event{time, ToolProgress{command.id, command.output}});
        return true;
    };
    const bool wasRunning = m_runningCommands.remove(command.id);
    if (!command.report)
        m_runningCommands.insert(command.id);

    for (int index = rowCount() - 1; wasRunning && index >= 0; --index) {
        if (update(m_rows[index])) {
            emit rowsChanged(index, index + 1);
            return;
        }
    }
    ToolStatus status{.call = {.callId = command.id, .kind = ToolKind::Command, .subject = command.command}};
    if (!command.report)
        status.apply({time, ToolStarted{command.id}});
    ChatRow row = ToolsRow{{{status, true}}};
    update(row);
    if (!m_streaming) {
        append(row);
        return;
    }
    // The user waits for this row, so it goes above the response that is still arriving.
    m_rows.insert(m_responseStart++, row);
    if (m_open)
        ++m_open->firstRow;
    for (int &blockRow : m_blockRows)
        ++blockRow;
    emit rowsChanged(m_responseStart - 1, rowCount());
}

void ChatModel::addNotice(NoticeRow::Kind kind, const QString &text)
{
    appendOrHold({NoticeRow{kind, text}});
    emit announced(text);
}

/// Appends `rows`, or holds them until the streaming response ends. That response owns the end of the list,
/// which is removed if the response is discarded.
void ChatModel::appendOrHold(const QList<ChatRow> &rows)
{
    (m_streaming ? m_heldRows : m_rows) += rows;
    if (!m_streaming)
        emit rowsChanged(rowCount() - rows.size(), rowCount());
}

void ChatModel::addCommand(const CommandAnswered &command)
{
    appendOrHold({PromptRow{command.command}});
    if (command.kind != CommandAnswered::Kind::Markdown) {
        addNotice(command.kind == CommandAnswered::Kind::Error ? NoticeRow::Kind::Error
                                                               : NoticeRow::Kind::Table,
                  command.text);
        return;
    }
    addMarkdown(command.text);
    addNotice(NoticeRow::Kind::Information, tr("This side question is not kept in the conversation."));
}

void ChatModel::toggle(int index, std::optional<int> part)
{
    std::visit(
        [part]<typename Row>(Row &row) {
            if constexpr (std::is_same_v<Row, ToolsRow>) {
                bool &open = part || row.calls.size() == 1 ? row.calls[part.value_or(0)].open : row.open;
                open = !open;
                row.calls[part.value_or(0)].wanted.reset();
            } else if constexpr (requires { row.open; }) {
                row.open = !row.open;
            }
        },
        m_rows[index]);
    emit rowsChanged(index, index + 1);
}

void ChatModel::unfold(const ChatMatch &match)
{
    std::visit(
        [&match]<typename Row>(Row &row) {
            if constexpr (std::is_same_v<Row, ToolsRow>) {
                for (int index = 0; index < row.calls.size(); ++index) {
                    row.calls[index].open = index == match.call && match.outputOffset;
                    row.calls[index].wanted = index == match.call ? match.outputOffset : std::nullopt;
                }
            }
            if constexpr (requires { row.open; })
                row.open = true;
        },
        m_rows[match.row]);
    emit rowsChanged(match.row, match.row + 1);
}

void ChatModel::endResponse()
{
    m_streaming = false;
    appendOrHold(std::exchange(m_heldRows, {}));
}

void ChatModel::append(const ChatRow &row)
{
    m_rows.append(row);
    emit rowsChanged(rowCount() - 1, rowCount());
}

void ChatModel::truncate(int count)
{
    m_rows.resize(count);
    emit rowsChanged(count, count);
}

void ChatModel::addDelta(const Delta &delta, Milliseconds time)
{
    if (!m_open || m_open->block != delta.block) {
        closeBlock(time);
        m_open = OpenBlock{delta.block, rowCount()};
        m_blockRows.clear();
        if (delta.kind == Delta::Kind::Thinking)
            m_rows.append(ThinkingRow{.began = time});
    }
    if (auto *thinking = openThinking()) {
        thinking->text += delta.text;
        emit rowsChanged(m_open->firstRow, rowCount());
    } else {
        showMarkdown(m_open->markdown.append(delta.text));
    }
}

/// Returns the row of the open thinking block, or null if the open block is text.
ThinkingRow *ChatModel::openThinking()
{
    return m_open->firstRow < rowCount() ? std::get_if<ThinkingRow>(&m_rows[m_open->firstRow]) : nullptr;
}

void ChatModel::showMarkdown(qsizetype firstChangedBlock)
{
    const int firstRow =
        m_blockRows.value(firstChangedBlock, firstChangedBlock == 0 ? m_open->firstRow : rowCount());
    m_rows.resize(firstRow);
    m_blockRows.resize(firstChangedBlock);
    for (const MarkdownBlock &block : m_open->markdown.blocks().sliced(firstChangedBlock)) {
        m_blockRows.append(rowCount());
        m_rows += rowsOf(block);
    }
    emit rowsChanged(firstRow, rowCount());
}

void ChatModel::closeBlock(Milliseconds time)
{
    if (!m_open)
        return;
    if (auto *thinking = openThinking()) {
        thinking->duration = time - thinking->began;
        emit rowsChanged(m_open->firstRow, rowCount());
    } else {
        m_open->markdown.finish();
        showMarkdown(0);
    }
    m_open.reset();
}

void ChatModel::addCall(const ToolQueued &call, Milliseconds time)
{
    closeBlock(time);
    if (call.kind == ToolKind::Todo)
        return; // A TodoRow shows the list instead of the call.
    for (const ChatRow &row : call.kind == ToolKind::Plan ? rowsOf(call.purpose) : QList<ChatRow>())
        append(row);
    const ToolsRow::Call entry{{.call = call}};
    auto *group = rowCount() > m_responseStart ? std::get_if<ToolsRow>(&m_rows.last()) : nullptr;
    if (group && group->calls.first().status.isReadOnly() && entry.status.isReadOnly()) {
        group->calls.append(entry);
        emit rowsChanged(rowCount() - 1, rowCount());
    } else {
        append(ToolsRow{{entry}});
    }
}

void ChatModel::updateCall(const Event &event)
{
    const QString callId = ToolStatus::callIdOf(event);
    for (int index = rowCount() - 1; index >= m_responseStart && !callId.isEmpty(); --index) {
        auto *tools = std::get_if<ToolsRow>(&m_rows[index]);
        for (qsizetype part = 0; tools && part < tools->calls.size(); ++part) {
            if (ToolStatus &status = tools->calls[part].status; status.call.callId == callId) {
                status.apply(event);
                emit rowsChanged(index, index + 1);
                return;
            }
        }
    }
}

void ChatModel::addMessage(const Message &message, Milliseconds time)
{
    if (message.author == Author::User)
        append(PromptRow{message.text(), m_rewinding == Rewinding::Offered ? message.id : QString()});
    if (message.author == Author::Systole && message.userCommand.isEmpty()
        && !message.report.summary.isEmpty())
        appendOrHold({BoundaryRow{message.report.summary,
                                  message.text().section(u'\n', 1, -2)}}); // This drops the note's tags.
    if (auto *prompt = message.attachment.isEmpty() || m_rows.isEmpty()
            ? nullptr
            : std::get_if<PromptRow>(&m_rows.last())) {
        prompt->attachments.append(message.attachment);
        emit rowsChanged(rowCount() - 1, rowCount());
    }
    if (message.author != Author::Model)
        return;

    closeBlock(time);
    if (message.toolCalls().isEmpty()) {
        // Calls that were truncated or interrupted in mid-stream will never report a result.
        for (int index = m_responseStart; index < rowCount(); ++index) {
            auto *tools = std::get_if<ToolsRow>(&m_rows[index]);
            for (qsizetype part = 0; tools && part < tools->calls.size(); ++part)
                tools->calls[part].status.cancel(time);
        }
        emit rowsChanged(m_responseStart, rowCount());
    }
    m_lastResponseWasSilent = message.toolCalls().isEmpty() && isBlank(message.text());
    emit announced(message.text());
    endResponse();
}

void ChatModel::addSummary(const BatchSummary &summary)
{
    for (int index = (m_streaming ? m_responseStart : rowCount()) - 1; index >= 0; --index) {
        auto *tools = std::get_if<ToolsRow>(&m_rows[index]);
        if (tools && summary.callIds.contains(tools->calls.constLast().status.call.callId)) {
            tools->summary = summary.text;
            emit rowsChanged(index, index + 1);
            return;
        }
    }
}

void ChatModel::addTodos(const TodosChanged &changed)
{
    bool mayUpdate = changed.isUpdate;
    for (int index = rowCount() - 1; index >= 0; --index) {
        mayUpdate &= !std::holds_alternative<PromptRow>(row(index));
        auto *older = std::get_if<TodoRow>(&m_rows[index]);
        if (!older)
            continue;
        if (mayUpdate) {
            older->todos = changed.todos;
            emit rowsChanged(index, index + 1);
            return;
        }
        if (older->open)
            toggle(index);
        break;
    }
    m_heldRows.removeIf([](const ChatRow &held) { return std::holds_alternative<TodoRow>(held); });
    appendOrHold({TodoRow{changed.todos}});
}

void ChatModel::endTurn(const TurnEnded &ended)
{
    using enum NoticeRow::Kind;
    const TurnResult &turnResult = ended.turnResult;
    const QString explanation = turnResult.explanation();
    if (std::exchange(m_lastResponseWasSilent, false) && turnResult.end == EndReason::Completed)
        addNotice(Information, tr("The model ended its turn without an answer."));
    if (explanation.isEmpty() || ended.superseded)
        return;
    if (turnResult.isSuccess() || turnResult.isAbort())
        addNotice(Information, explanation);
    else if (turnResult.end == EndReason::BudgetExhausted || turnResult.end == EndReason::HookStopped
             || turnResult.end == EndReason::PromptRefused
             || (turnResult.error && turnResult.error->kind == ModelError::Kind::PlanLimit))
        addNotice(turnResult.canResume ? CapReached : Warning, explanation);
    else
        addNotice(turnResult.error && turnResult.error->needsSetUp() ? KeyError : Error, explanation);
}

} // namespace systole
