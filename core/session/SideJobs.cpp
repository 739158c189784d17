#include "core/session/SideJobs.h"

#include "core/base/Json.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr Milliseconds deadline = 30s;
constexpr int maxOutputTokens = 1024; ///< Most of it is for models that always think.
constexpr qsizetype maxSummariesAtOnce = 3;
constexpr qsizetype maxCallsShown = 10;
constexpr qsizetype maxExcerptLength = 300;
constexpr qsizetype maxMessageLength = 1500;
constexpr qsizetype maxLineLength = 140;

QString tagged(QStringView tag, const QString &text)
{
    return u"<%1>\n%2\n</%1>\n"_s.arg(tag, text);
}

/// Empty if the model has not kept to one short line.
QString lineIn(const Reply &reply)
{
    static const QRegularExpression wrapping(uR"(\A["“*#\s]+|["”*\s]+\z)"_s);
    QString line = reply.message.text().remove(wrapping);
    if (reply.stop != StopReason::EndTurn || line.contains(u'\n') || line.size() > maxLineLength)
        return {};
    line.removeIf([](QChar character) {
        return character.category() == QChar::Other_Control || character.category() == QChar::Other_Format;
    });
    return line.simplified();
}

} // namespace

SideJobs::SideJobs(Parts parts, bool interactive, bool isUntitled)
    : m_parts(std::move(parts))
    , m_interactive(interactive)
    , m_isUntitled(isUntitled)
{
}

void SideJobs::observe(const EventData &event)
{
    const auto *recorded = std::get_if<MessageRecorded>(&event);
    // Only once the server is at work on the main request: a smaller one could overtake it.
    const bool isAnswering = std::holds_alternative<Delta>(event) || std::holds_alternative<ToolQueued>(event)
        || (recorded && recorded->message->author == Author::Model);
    if (isAnswering && std::exchange(m_awaitsAnswer, false)) {
        summariseBatch();
        entitle();
    }

    if (recorded) {
        noteMessage(*recorded->message);
    } else if (std::holds_alternative<ResponseStarted>(event)) {
        m_awaitsAnswer = true;
        if (m_parts.mainModel().isSelfHosted()) // It may have room for one request only.
            stop();
    } else if (const auto *ended = std::get_if<TurnEnded>(&event)) {
        m_awaitsAnswer = false;
        m_results.clear();
        if (ended->ending.end == End::Completed)
            suggest();
    } else if (std::holds_alternative<TurnStarted>(event)) {
        m_answer.clear();
        drop([](const Job &job) { return job.source == QuerySource::Suggestion; });
    } else if (std::holds_alternative<HistoryLoaded>(event)) {
        m_firstPrompt.clear(); // What has been rewound is not sent again.
        m_prompt.clear();
        stop();
    }
}

void SideJobs::stop()
{
    drop([](const Job &) { return true; });
}

QFuture<bool> SideJobs::idle() const
{
    return m_jobs.empty() ? readyFuture(true) : m_idle.future();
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
    if (results.isEmpty() || running(QuerySource::Summary) >= maxSummariesAtOnce
        || !modelFor(QuerySource::Summary))
        return;
    QStringList callIds;
    QString record = tagged(u"request", abridged(m_prompt, maxExcerptLength));
    for (qsizetype index = 0; index < m_calls.size(); ++index) {
        const ToolCall &call = m_calls.at(index);
        if (call.name == u"TodoWrite")
            continue; // Its list is shown as it is.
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
                m_parts.transcript.append(BatchSummary{callIds, line});
        });
}

void SideJobs::entitle()
{
    if (!m_isUntitled || m_firstPrompt.isEmpty() || running(QuerySource::Title) > 0)
        return;
    ask(QuerySource::Title, tagged(u"message", m_firstPrompt), [this](const QString &line) {
        m_isUntitled = false;
        if (!line.isEmpty() && m_parts.saveTitle(line))
            emit reported(Titled{line});
    });
}

void SideJobs::suggest()
{
    if (isBlank(m_answer))
        return;
    const QString ending = m_answer.sliced(
        leftWhole(m_answer, std::max<qsizetype>(0, m_answer.size() - maxMessageLength)).size());
    ask(QuerySource::Suggestion, tagged(u"message", m_prompt) + tagged(u"answer", ending),
        [this](const QString &line) {
            // One key takes it, so it must not be a command or attach a file.
            if (!line.isEmpty() && !line.startsWith(u"NONE") && !line.startsWith(u'/')
                && !line.contains(u'@'))
                emit reported(PromptSuggested{line});
        });
}

/// Nothing if the job is off.
std::optional<ModelInfo> SideJobs::modelFor(QuerySource source) const
{
    const ModelInfo main = m_parts.mainModel();
    const ModelInfo small = modelOn(main.provider, main.provider.smallModel);
    const bool hasSmall = !small.id.isEmpty() && small.isSelfHosted() == main.isSelfHosted();
    if (!m_switches.value(source, m_interactive && hasSmall && !main.isSelfHosted()))
        return std::nullopt;
    const ModelInfo &model = hasSmall ? small : main;
    return model.fullName() == m_missingModel ? std::nullopt : std::optional(model);
}

/// `receiver` gets an empty line if it fails, and nothing if it is dropped.
void SideJobs::ask(QuerySource source, const QString &record, const Receiver &receiver)
{
    const auto model = modelFor(source);
    if (!model)
        return;
    if (m_jobs.empty())
        m_idle = {};
    QObject *owner = m_jobs.emplace_back(Job{source, makeChild<QObject>(this)}).owner.get();
    const auto finish = [this, owner, receiver](const QString &line) {
        const auto isThis = [owner](const Job &job) { return job.owner.get() == owner; };
        if (std::ranges::none_of(m_jobs, isThis))
            return;
        receiver(line);
        drop(isThis);
    };
    m_parts.clock.after(deadline, owner, [finish] { finish({}); });
    whenFinished(m_parts.client.describe(*model, Inquiry::Cached), owner,
                 [=, this](const Description &described) {
                     if (!described || !m_parts.maySpendOn(*described)) {
                         finish({});
                         return;
                     }
                     call(owner,
                          {.model = *described,
                           .prefix = {{promptText(u"side-"_s + querySourceNames.name(source))}},
                           .messages = {std::make_shared<const Message>(Message{.blocks = {{Text{record}}}})},
                           .maxOutputTokens = maxOutputTokens,
                           .effort = Effort::Low,
                           .source = source},
                          finish);
                 });
}

void SideJobs::call(QObject *owner, const ModelRequest &request, const Receiver &receiver)
{
    const auto job = std::ranges::find(m_jobs, owner, [](const Job &each) { return each.owner.get(); });
    if (job == m_jobs.end())
        return;
    auto *call = new ModelCall(m_parts.client, m_parts.clock, request, {});
    call->setParent(owner);
    job->call = call;
    connect(call, &ModelCall::billed, this, [this](const Bill &bill) { m_parts.transcript.append(bill); });
    connect(call, &ModelCall::completed, this, [receiver](const Reply &reply) { receiver(lineIn(reply)); });
    connect(call, &ModelCall::failed, this,
            [this, receiver, name = request.model.fullName()](const ModelError &error) {
                if (error.kind == ModelError::Kind::NotFound)
                    m_missingModel = name;
                receiver({});
            });
    call->start();
}

void SideJobs::drop(const std::function<bool(const Job &)> &matches)
{
    const auto dropped = std::ranges::partition(m_jobs, std::not_fn(matches));
    const std::vector<Job> jobs(std::move_iterator(dropped.begin()), std::move_iterator(dropped.end()));
    m_jobs.erase(dropped.begin(), dropped.end());
    for (const Job &job : jobs) {
        if (job.call)
            job.call->abort();
    }
    if (m_jobs.empty())
        m_idle.fulfil(true);
}

qsizetype SideJobs::running(QuerySource source) const
{
    return std::ranges::count(m_jobs, source, &Job::source);
}

} // namespace systole
