#include "core/assist/SmallModel.h"

#include "core/base/Resources.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr Milliseconds deadline = 30s;
constexpr int maxAnswerTokens = 1024; ///< Most of this budget is for models that always think.

} // namespace

SmallModel::SmallModel(Parts parts, bool interactive)
    : m_parts(std::move(parts))
    , m_interactive(interactive)
{
}

QString SmallModel::tagged(QStringView tag, const QString &text)
{
    return u"<%1>\n%2\n</%1>\n"_s.arg(tag, text);
}

void SmallModel::drop(QuerySource source)
{
    dropIf([source](const Job &job) { return job.source == source; });
}

void SmallModel::stop()
{
    dropIf([](const Job &) { return true; });
}

void SmallModel::cancelIfLocal()
{
    if (m_parts.mainModel().isSelfHosted())
        stop();
}

QFuture<bool> SmallModel::idle() const
{
    return m_jobs.empty() ? readyFuture(true) : m_idle.future();
}

/// Returns the model to use for the job, or std::nullopt if the job is turned off or its model is missing.
std::optional<ModelInfo> SmallModel::modelFor(QuerySource source) const
{
    const ModelInfo main = m_parts.mainModel();
    const ModelInfo small = modelOn(main.provider, main.provider.smallModel);
    const bool hasSmall = !small.id.isEmpty() && small.isSelfHosted() == main.isSelfHosted();
    if (!m_switches.value(source, m_interactive && hasSmall && !main.isSelfHosted()))
        return std::nullopt;
    const ModelInfo &model = hasSmall ? small : main;
    return model.fullName() == m_missingModel ? std::nullopt : std::optional(model);
}

void SmallModel::ask(QuerySource source, const QString &prompt, const QString &record,
                     const Receiver &receiver)
{
    const auto model = modelFor(source);
    if (!model)
        return;
    if (m_jobs.empty())
        m_idle = {};
    QObject *owner = m_jobs.emplace_back(Job{source, makeChild<QObject>(this)}).owner.get();
    const auto finish = [this, owner, receiver](const QString &text) {
        const auto isThis = [owner](const Job &job) { return job.owner.get() == owner; };
        if (std::ranges::none_of(m_jobs, isThis))
            return;
        receiver(text);
        dropIf(isThis);
    };
    m_parts.clock.after(deadline, owner, [finish] { finish({}); });
    whenFinished(m_parts.client.describe(*model, CachePolicy::Cached), owner,
                 [=, this](const Description &described) {
                     if (!described || !m_parts.maySpendOn(*described)) {
                         finish({});
                         return;
                     }
                     call(owner,
                          {.model = *described,
                           .prefix = {{promptText(prompt)}},
                           .messages = {std::make_shared<const Message>(Message{.blocks = {{Text{record}}}})},
                           .maxOutputTokens = maxAnswerTokens,
                           .effort = Effort::Low,
                           .source = source},
                          finish);
                 });
}

void SmallModel::call(QObject *owner, const ModelRequest &request, const Receiver &receiver)
{
    const auto job = std::ranges::find(m_jobs, owner, [](const Job &each) { return each.owner.get(); });
    if (job == m_jobs.end())
        return;
    auto *call = new ModelCall(m_parts.client, m_parts.clock, request, {});
    call->setParent(owner);
    job->call = call;
    connect(call, &ModelCall::usageReported, this,
            [this](const UsageRecord &usageRecord) { m_parts.transcript.append(usageRecord); });
    connect(call, &ModelCall::completed, this, [receiver](const Reply &reply) {
        receiver(reply.stop == StopReason::EndTurn ? reply.message.text() : QString());
    });
    connect(call, &ModelCall::failed, this,
            [this, receiver, name = request.model.fullName()](const ModelError &error) {
                if (error.kind == ModelError::Kind::NotFound)
                    m_missingModel = name;
                receiver({});
            });
    call->start();
}

void SmallModel::dropIf(const std::function<bool(const Job &)> &matches)
{
    const auto dropped = std::ranges::partition(m_jobs, std::not_fn(matches));
    const std::vector<Job> jobs(std::move_iterator(dropped.begin()), std::move_iterator(dropped.end()));
    m_jobs.erase(dropped.begin(), dropped.end());
    for (const Job &job : jobs) {
        if (job.call)
            job.call->abort();
    }
    if (m_jobs.empty())
        m_idle.resolve(true);
}

qsizetype SmallModel::running(QuerySource source) const
{
    return std::ranges::count(m_jobs, source, &Job::source);
}

} // namespace systole
