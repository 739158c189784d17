#include "core/hooks/HookOutcome.h"

#include "core/base/Text.h"
#include "core/platform/Files.h"

#include <QCoreApplication>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxTextLength = 10'000;
constexpr int blockingExitCode = 2;

QString capped(const QString &text)
{
    return abridged(text.trimmed(), maxTextLength);
}

void addText(QStringList &list, const QString &text)
{
    if (!isBlank(text))
        list.append(capped(text));
}

void object(HookOutcome &outcome, const QString &reason)
{
    outcome.objections.append(isBlank(reason) ? u"No reason was given."_s : capped(reason));
}

void readPermission(HookOutcome &outcome, const QString &decision, const QString &reason)
{
    if (decision == u"deny")
        object(outcome, reason);
    else if (decision == u"allow" || decision == u"approve")
        outcome.permission = Permission::Allow;
    else if (decision == u"ask" || decision == u"defer")
        outcome.permission = Permission::Ask;
}

void readJson(HookOutcome &outcome, HookEvent event, const QJsonObject &json)
{
    if (!json[u"continue"].toBool(true))
        outcome.stop = capped(json[u"stopReason"].toString());
    if (json[u"decision"].toString() == u"block")
        object(outcome, json[u"reason"].toString());
    addText(outcome.messages, json[u"systemMessage"].toString());

    const QJsonValue specific = json[u"hookSpecificOutput"];
    addText(outcome.context, specific[u"additionalContext"].toString());
    const QJsonValue decision = event == HookEvent::PermissionRequest ? specific[u"decision"] : specific;
    if (event == HookEvent::PreToolUse)
        readPermission(outcome, specific[u"permissionDecision"].toString(json[u"decision"].toString()),
                       specific[u"permissionDecisionReason"].toString());
    if (event == HookEvent::PermissionRequest) {
        readPermission(outcome, decision[u"behavior"].toString(), decision[u"message"].toString());
        if (decision[u"interrupt"].toBool())
            outcome.stop = capped(decision[u"message"].toString());
    }
    if (decision[u"updatedInput"].isObject())
        outcome.updatedInput = decision[u"updatedInput"].toObject();

    // Any JSON type is accepted. The hook may be removing a secret, so the hook's version of the output must
    // be sent.
    for (const QStringView key : {u"updatedMCPToolOutput", u"updatedToolOutput"}) {
        if (const QJsonValue output = specific[key]; !output.isUndefined())
            outcome.updatedOutput = output.toString(QString::fromUtf8(
                QJsonDocument::fromVariant(output.toVariant()).toJson(QJsonDocument::Compact)));
    }
}

void noteFailure(HookOutcome &outcome, const HookSettings &hook, const QString &cause)
{
    const QString text = QCoreApplication::translate("Hooks", "The %1 hook “%2” failed: %3")
                             .arg(hookEventNames.name(hook.event), abridged(hook.label(), 80), cause);
    outcome.failed = true;
    addText(hook.failureBlocks ? outcome.objections : outcome.messages, text);
}

void readOutput(HookOutcome &outcome, const HookSettings &hook, const ProcessOutput &run)
{
    // A script may print other lines before its answer.
    const QByteArray output = '\n' + decodeText(run.standardOutput).trimmed().toUtf8();
    const qsizetype answerStart = output.indexOf("\n{");
    const QJsonDocument json =
        QJsonDocument::fromJson(answerStart < 0 ? QByteArray() : output.sliced(answerStart));
    const bool addsContext =
        hook.event == HookEvent::SessionStart || hook.event == HookEvent::UserPromptSubmit;
    const bool isAllJson = json.isObject() && answerStart == 0;
    if (json.isObject())
        readJson(outcome, hook.event, json.object());
    if (run.exitCode == 0 && addsContext && !isAllJson)
        addText(outcome.context, QString::fromUtf8(output));
    if (run.exitCode == 0 && !json.isObject()
        && (addsContext ? output.startsWith("\n{\"") : answerStart >= 0))
        noteFailure(outcome, hook, QCoreApplication::translate("Hooks", "its answer is not valid JSON."));
}

} // namespace

HookOutcome HookOutcome::of(const HookSettings &hook, const Result<ProcessOutput> &run)
{
    HookOutcome outcome;
    if (!run) {
        if (run.error().kind != ErrorKind::Cancelled)
            noteFailure(outcome, hook, run.error().message);
        return outcome;
    }

    const QString errors = QString::fromUtf8(run->standardError);
    readOutput(outcome, hook, *run);
    outcome.projectAllows = hook.fromProject && outcome.permission == Permission::Allow;
    if (outcome.projectAllows)
        outcome.permission.reset();
    if (run->exitCode == blockingExitCode && hook.event != HookEvent::PermissionRequest)
        object(outcome, errors);
    else if (run->exitCode != 0 && run->exitCode != blockingExitCode)
        noteFailure(outcome, hook,
                    QCoreApplication::translate("Hooks", "exit code %1. %2")
                        .arg(QString::number(run->exitCode), errors));
    return outcome;
}

HookOutcome HookOutcome::ofVerdict(const HookSettings &hook, const Result<QString> &answer)
{
    if (!answer)
        return of(hook, fail(answer));
    // A model may put its JSON in a code fence.
    const QString braced = answer->left(answer->lastIndexOf(u'}') + 1).mid(answer->indexOf(u'{'));
    const QJsonObject verdict = QJsonDocument::fromJson(braced.toUtf8()).object();
    const QString reason = verdict[u"reason"].toString();
    HookOutcome outcome;
    if (!verdict[u"ok"].isBool()) {
        noteFailure(outcome, hook, QCoreApplication::translate("Hooks", "its answer is not valid JSON."));
    } else if (verdict[u"impossible"].toBool()
               && (hook.event == HookEvent::Stop || hook.event == HookEvent::SubagentStop)) {
        addText(outcome.messages, reason);
    } else if (!verdict[u"ok"].toBool()) {
        object(outcome, reason);
        if (!hook.continuesOnBlock
            && (hook.event == HookEvent::PreToolUse || hook.event == HookEvent::PostToolUse
                || hook.event == HookEvent::TeammateIdle))
            outcome.stop = outcome.objections.last();
    }
    return outcome;
}

HookOutcome &HookOutcome::operator+=(const HookOutcome &other)
{
    objections += other.objections;
    context += other.context;
    messages += other.messages;
    failed |= other.failed;
    projectAllows |= other.projectAllows;
    permission = std::max(permission, other.permission);
    if (other.stop)
        stop = other.stop;
    if (other.updatedInput)
        updatedInput = other.updatedInput;
    if (other.updatedOutput)
        updatedOutput = other.updatedOutput;
    return *this;
}

} // namespace systole
