#include "core/assist/SideJobs.h"

#include "core/base/Json.h"
#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxSummariesAtOnce = 3;
constexpr qsizetype maxCallsShown = 10;
constexpr qsizetype maxExcerptLength = 300;
constexpr qsizetype maxMessageLength = 1500;
constexpr qsizetype maxLineLength = 140;

constexpr auto tagged = SmallModel::tagged;

/// Cleans up the model's answer. Returns an empty string if the answer is not a single short line.
QString lineIn(QString line)
{
    static const QRegularExpression wrapping(uR"(\A["“*#\s]+|["”*\s]+\z)"_s);
    line.remove(wrapping);
    if (line.contains(u'\n') || line.size() > maxLineLength)
        return {};
    line.removeIf([](QChar character) {
        return character.category() == QChar::Other_Control || character.category() == QChar::Other_Format;
    });
    return line.simplified();
}

} // namespace

SideJobs::SideJobs(SmallModel &model, Transcript &transcript, SaveTitle saveTitle, bool isUntitled)
    : m_model(model)
    , m_transcript(transcript)
    , m_saveTitle(std::move(saveTitle))
    , m_isUntitled(isUntitled)
{
}

void SideJobs::observe(const EventData &event)
{
    const auto *recorded = std::get_if<MessageRecorded>(&event);
    // Jobs wait until the server is answering the main request, which a smaller request could overtake.
    const bool isAnswering = std::holds_alternative<Delta>(event) || std::holds_alternative<ToolQueued>(event)
        || (recorded && recorded->message->author == Author::Model);
    if (isAnswering && std::exchange(m_awaitsAnswer, false)) {
        summariseBatch();
        setAutoTitle();
    }

    if (recorded) {
        noteMessage(*recorded->message);
    } else if (std::holds_alternative<ResponseStarted>(event)) {
        m_awaitsAnswer = true;
        m_model.cancelIfLocal();
    } else if (const auto *ended = std::get_if<TurnEnded>(&event)) {
        m_awaitsAnswer = false;
        m_results.clear();
        if (ended->turnResult.end == EndReason::Completed)
            suggest();
    } else if (std::holds_alternative<TurnStarted>(event)) {
        m_answer.clear();
        m_model.drop(QuerySource::Suggestion);
    } else if (std::holds_alternative<HistoryLoaded>(event)) {
        m_firstPrompt.clear(); // Prompts that were rewound must not be sent again.
        m_prompt.clear();
        m_model.stop();
    }
}

void SideJobs::noteMessage(const Message &message)
{
    if (message.author == Author::User) {
        m_prompt = abridged(message.text(), maxMessageLength);
        m_firstPrompt = m_firstPrompt.isEmpty() ? m_prompt : m_firstPrompt;
    } else if (message.author == Author::Model) {
        m_answer = message.text();
        m_calls = message.toolCalls();
        m_results.clear();
    } else if (const ToolResult *result = message.result()) {
        m_results.append((result->isError ? u"Failed: "_s : QString())
                         + abridged(result->text, maxExcerptLength));
    }
}

void SideJobs::summariseBatch()
{
    const QStringList results = std::exchange(m_results, {});
    if (results.isEmpty() || m_model.running(QuerySource::Summary) >= maxSummariesAtOnce
        || !m_model.isOn(QuerySource::Summary))
        return;
    QStringList callIds;
    QString record = tagged(u"request", abridged(m_prompt, maxExcerptLength));
    for (qsizetype index = 0; index < m_calls.size(); ++index) {
        const ToolCall &call = m_calls.at(index);
        if (call.name == u"TodoWrite")
            continue; // The to-do list is displayed as it is and needs no summary.
        callIds.append(call.id);
        if (callIds.size() <= maxCallsShown)
            record += tagged(u"call",
                             abridged(QString(call.name + u' ' + QString::fromUtf8(toJson(call.input))),
                                      maxExcerptLength))
                + tagged(u"result", results.value(index));
    }
    if (!callIds.isEmpty())
        ask(QuerySource::Summary, record, [this, callIds](const QString &line) {
            if (!line.isEmpty())
                m_transcript.append(BatchSummary{callIds, line});
        });
}

void SideJobs::setAutoTitle()
{
    if (!m_isUntitled || m_firstPrompt.isEmpty() || m_model.running(QuerySource::Title) > 0)
        return;
    ask(QuerySource::Title, tagged(u"message", m_firstPrompt), [this](const QString &line) {
        m_isUntitled = false;
        if (!line.isEmpty() && m_saveTitle(line))
            emit eventEmitted(Titled{line});
    });
}

void SideJobs::suggest()
{
    if (isBlank(m_answer))
        return;
    const QString answerTail = m_answer.sliced(
        leftKeepingSurrogates(m_answer, std::max<qsizetype>(0, m_answer.size() - maxMessageLength)).size());
    ask(QuerySource::Suggestion, tagged(u"message", m_prompt) + tagged(u"answer", answerTail),
        [this](const QString &line) {
            // One key press accepts the suggestion, so it must not be a command or attach a file.
            if (!line.isEmpty() && !line.startsWith(u"NONE") && !line.startsWith(u'/')
                && !line.contains(u'@'))
                emit eventEmitted(PromptSuggested{line});
        });
}

void SideJobs::ask(QuerySource source, const QString &record, const SmallModel::Receiver &receiver)
{
    m_model.ask(source, u"side-"_s + querySourceNames.name(source), record,
                [receiver](const QString &text) { receiver(lineIn(text)); });
}

} // namespace systole
