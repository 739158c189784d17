#include "app/headless/HeadlessRunner.h"

#include "app/environment/SignalWatcher.h"
#include "app/headless/Console.h"
#include "app/headless/DraftCommand.h"
#include "core/base/Text.h"

#include <csignal>

#include <QRegularExpression>
#include <unistd.h>

namespace systole {
namespace {

void noteIgnored(const QList<Grant> &grants)
{
    QStringList places;
    for (const Grant &grant : grants)
        places.append(grant.place.section(QRegularExpression(QStringLiteral(R"(:\d+\z)")), 0, 0));
    places.removeDuplicates();
    if (!places.isEmpty())
        printNote(
            HeadlessRunner::tr(
                "This folder is not trusted, so its hooks and what else it would grant are ignored (%1). "
                "Start Systole with --trust to use them.")
                .arg(abridged(places.join(u", "), 300)));
}

} // namespace

HeadlessRunner::HeadlessRunner(SystemBackend &backend, const CommandLine &commandLine)
    : m_backend(backend)
    , m_commandLine(commandLine)
{
}

void HeadlessRunner::start()
{
    whenFinished(m_backend.prepareSession(m_commandLine.session), this,
                 [this](const Result<SessionInfo> &info) {
                     if (info)
                         findKey(m_backend.planOf(info->id));
                     else
                         exitWithError(info.error().message);
                 });
}

void HeadlessRunner::handleSignal(int number)
{
    if (number == SIGINT && m_session && !std::exchange(m_interrupted, true))
        m_session->send(request::Stop());
    else
        emit finished(exitCodeForSignal(number));
}

void HeadlessRunner::findKey(const SessionPlan &plan)
{
    const Provider provider = plan.project.settings.chosenProvider();
    whenFinished(m_backend.findKey(provider), this, [this, plan, provider](KeySource source) {
        if (source != KeySource::None || !modelOn(provider, provider.model).needsKey()
            || provider.baseUrl.isEmpty() || provider.usesPlan() || !plan.previousOrigin.isEmpty())
            run(plan, source);
        else if (provider.keyVariable.isEmpty())
            exitWithError(
                tr("There is no API key for %1 at %2. Start systole without -p, and enter one in Settings.")
                    .arg(provider.title, provider.origin().toString()));
        else
            exitWithError(tr("There is no API key. Set %1, or start systole without -p and enter one.")
                              .arg(provider.keyVariable));
    });
}

void HeadlessRunner::run(const SessionPlan &plan, KeySource keySource)
{
    m_root = plan.project.root;
    m_session = m_backend.startSession(plan.id);
    connect(m_session.get(), &SessionConnection::eventEmitted, this, &HeadlessRunner::handle);
    whenFinished(m_session->send(request::Submit{{m_commandLine.prompt}}), this,
                 std::bind_front(&HeadlessRunner::rejectGuiOnlyCommand, this));
    m_json.emplace(m_session->sessionId());
    if (m_commandLine.outputFormat == OutputFormat::StreamJson)
        m_pendingInit.emplace(plan.project, keySource);
    if (plan.project.mcp.definitions.isEmpty())
        printInitLine();
}

void HeadlessRunner::rejectGuiOnlyCommand(const Result<Submitted> &submitted)
{
    if (!submitted)
        exitWithError(submitted.error().message);
    else if (submitted->otherSession)
        exitWithError(tr("/clear and /resume are for the window. A run with -p starts afresh unless it has "
                         "--continue or --resume."));
    else if (submitted->dialog)
        exitWithError(tr("/rewind, /permissions, /mcp, /memory and /config are for the window."));
}

void HeadlessRunner::handle(const Event &event)
{
    m_summary.add(event);
    if (const auto *warning = event.as<Warning>())
        printNote(warning->text);
    if (const auto *checked = event.as<TrustChecked>();
        checked && checked->trust.state != FolderTrust::State::Trusted)
        noteIgnored(checked->trust.grants);
    if (const auto *denied = event.as<PermissionDenied>(); denied && !denied->sandboxProblem.isEmpty())
        printNote(tr("There is no sandbox, so a command was denied. %1 To go without, set “sandbox.enabled” "
                     "to false.")
                      .arg(denied->sandboxProblem));
    if (m_commandLine.outputFormat == OutputFormat::Text)
        noteProgress(event);
    if (m_commandLine.outputFormat == OutputFormat::StreamJson)
        printLines(event);
    if (const auto *fallback = event.as<FellBack>())
        printNote(tr("%1: %2; %3 takes over.").arg(fallback->from, fallback->error.cause(), fallback->to));

    if (const auto *command = event.as<CommandAnswered>();
        command && command->kind == CommandAnswered::Kind::Error)
        exitWithError(command->text);
    else if (event.as<TurnEnded>() || event.as<CommandAnswered>())
        whenFinished(m_session->send(request::AwaitSideJobs()), this,
                     [this](const Result<Done> &) { conclude(); });
}

void HeadlessRunner::noteProgress(const Event &event) const
{
    if (const auto *retry = event.as<RetryScheduled>()) {
        const RetryWait &wait = retry->wait;
        printNote(tr("%1; retry %2 of %3 in %4 s")
                      .arg(wait.error.cause(), QString::number(wait.attempt),
                           QString::number(wait.maxAttempts),
                           QString::number(wait.delay.count() / 1000.0, 'f', 1)));
    } else if (const auto *denied = event.as<PermissionDenied>()) {
        printNote(denied->rules.isEmpty()
                      ? tr("A call of %1 was denied. See --allowedTools and --permission-mode.")
                            .arg(denied->call.name)
                      : tr("A call of %1 was denied. With --allowedTools, this would allow it: %2")
                            .arg(denied->call.name, denied->rules.join(u',')));
    } else if (const auto *call = event.as<ToolQueued>(); call && m_commandLine.verbose) {
        printNote(call->name + u' ' + abridged(call->subject.simplified(), 200));
    }
}

/// Prints the event as stream-json. The "init" line lists the MCP servers, so it waits for them to start, as
/// the first model request does.
void HeadlessRunner::printLines(const Event &event)
{
    if (const auto *changed = event.as<McpChanged>())
        m_servers = changed->servers;
    const QByteArrayList lines = m_json->linesFor(event);
    if (!lines.isEmpty() || event.as<ResponseStarted>())
        printInitLine();
    for (const QByteArray &line : lines)
        print(line);
}

void HeadlessRunner::printInitLine()
{
    if (const auto opening = std::exchange(m_pendingInit, std::nullopt))
        print(m_json->init(opening->first, opening->second, m_servers));
}

void HeadlessRunner::conclude()
{
    printInitLine();
    const TurnResult &turnResult = m_summary.end.turnResult;
    if (m_commandLine.outputFormat != OutputFormat::Text)
        print(m_json->result(m_summary));
    else if (turnResult.isSuccess())
        print((::isatty(STDOUT_FILENO) ? safeForTerminal(m_summary.answer.text) : m_summary.answer.text)
                  .toUtf8());
    if (m_commandLine.outputFormat == OutputFormat::Text && !turnResult.explanation().isEmpty())
        printNote(turnResult.explanation());
    m_session->disconnect(this);
    const int code = turnResult.isSuccess() ? 0 : turnResult.isAbort() ? exitCodeForSignal(SIGINT) : 1;
    whenFinished(
        m_session->send(request::ReviewDraft()), this, [this, code](const Result<ApprovalRequest> &review) {
            if (const QString note = review
                    ? draftNote(std::get<ReviewRequest>(review->subject), m_root, m_session->sessionId())
                    : review.error().message;
                !note.isEmpty())
                printNote(note);
            emit finished(code);
        });
}

void HeadlessRunner::print(const QByteArray &line)
{
    if (!printLine(line))
        emit finished(exitCodeForSignal(SIGPIPE));
}

void HeadlessRunner::exitWithError(const QString &reason)
{
    printNote(reason);
    emit finished(1);
}

} // namespace systole
