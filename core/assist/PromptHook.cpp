#include "core/assist/PromptHook.h"

#include "core/base/Resources.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

ModelInfo modelForHook(const HookSettings &hook, const ModelInfo &sessionModel)
{
    const Provider &provider = sessionModel.provider;
    ModelInfo named = modelOn(provider, resolveModelName(hook.model));
    if (!named.vendor.isEmpty() && named.vendor == sessionModel.vendor)
        return named;
    return provider.smallModel.isEmpty() || sessionModel.isSelfHosted()
        ? sessionModel
        : modelOn(provider, provider.smallModel);
}

} // namespace

QFuture<Result<QString>> askPromptHook(const HookSettings &hook, const QByteArray &input,
                                       const ModelInfo &sessionModel, const SideRequest::Parts &parts,
                                       const std::stop_token &stop, QObject *owner)
{
    constexpr int answerTokens = 2048;
    const QString placeholder = u"$ARGUMENTS"_s;
    QString text = hook.command.contains(placeholder) ? hook.command : hook.command + u"\n\n"_s + placeholder;
    text.replace(placeholder, QString::fromUtf8(input).trimmed());
    const ModelRequest request{
        .model = modelForHook(hook, sessionModel),
        .prefix = {{promptText(u"hook"_s)}},
        .messages = {std::make_shared<const Message>(Message{.blocks = {{Text{text}}}})},
        .maxOutputTokens = answerTokens,
        .effort = Effort::Low,
        .source = QuerySource::Hook};
    auto *call = new ModelCall(parts.model, parts.clock, request, {1});
    call->setParent(owner);

    const Promise<Result<QString>> promise;
    const auto finish = [call, promise](const Result<QString> &answer) {
        promise.resolve(answer);
        call->deleteLater();
    };
    const auto giveUp = [call, finish](ErrorKind kind, const QString &cause) {
        call->abort();
        finish(fail(kind, cause));
    };
    QObject::connect(
        call, &ModelCall::usageReported, &parts.transcript,
        [&transcript = parts.transcript](const UsageRecord &usage) { transcript.append(usage); });
    call->start();
    const auto onStop = std::make_shared<std::stop_callback<std::function<void()>>>(
        stop, std::bind_front(giveUp, ErrorKind::Cancelled, QString()));
    QObject::connect(call, &ModelCall::completed, call,
                     [finish, onStop](const Reply &reply) { finish(reply.message.text()); });
    QObject::connect(call, &ModelCall::failed, call, [finish](const ModelError &error) {
        finish(fail(ErrorKind::Unavailable, error.explanation()));
    });
    parts.clock.after(hook.timeout, call, [giveUp] {
        giveUp(ErrorKind::Unavailable, QCoreApplication::translate("Hooks", "it did not answer in time."));
    });
    return promise.future();
}

} // namespace systole
