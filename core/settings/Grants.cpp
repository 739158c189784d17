#include "core/settings/Grants.h"

#include "core/platform/Files.h"
#include "core/platform/RealPath.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString asJson(const QJsonValue &value)
{
    return QString::fromUtf8(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact))
        .sliced(1)
        .chopped(1);
}

Grant hookGrant(const HookSettings &hook)
{
    QStringList trigger{hookEventNames.name(hook.event), hook.matcher, hook.condition};
    trigger.removeAll(QString());
    QString command = hook.arguments
        ? asJson(QJsonArray::fromStringList(QStringList{hook.command} + *hook.arguments))
        : hook.command;
    if (hook.type == HookSettings::Type::Prompt)
        command.prepend(u"prompt: "_s);
    if (hook.type == HookSettings::Type::Http)
        command = u"POST %1 %2"_s
                      .arg(command,
                           hook.headerVariables.isEmpty() ? QString()
                                                          : u"with $"_s + hook.headerVariables.join(u" $"))
                      .trimmed();
    return makeGrant(Grant::Kind::Hook, command, hook.origin, trigger.join(u" · "));
}

} // namespace

Grant makeGrant(Grant::Kind kind, const QString &text, const QString &place, const QString &trigger)
{
    const QString identity = asJson(QJsonArray{std::to_underlying(kind), trigger, text});
    return {kind, trigger, text, place, digestOf(identity.toUtf8())};
}

Result<QList<Grant>> grantsOf(SettingsLayer layer)
{
    layer.trusted = true;
    Settings alone;
    const auto guarded = applyLayer(alone, layer);
    if (!guarded)
        return fail(guarded);

    QList<Grant> grants;
    for (const HookSettings &hook : std::as_const(alone.hooks))
        grants.append(hookGrant(hook));
    for (const RuleText &rule : std::as_const(alone.permissions.allow))
        grants.append(makeGrant(Grant::Kind::AllowRule, rule.text, rule.place));
    for (const RuleText &folder : std::as_const(alone.permissions.additionalFolders)) {
        // The user is shown the real path, since a harmless name may be a symbolic link to anywhere.
        const QString path = folder.text.startsWith(u"~/")
            ? folder.text
            : realPath(QDir(folder.baseFolder).filePath(folder.text));
        grants.append(makeGrant(Grant::Kind::Folder, path, folder.place));
    }
    for (const auto &[key, value] : guarded->asKeyValueRange())
        grants.append(
            makeGrant(Grant::Kind::Setting, u"%1: %2"_s.arg(key, asJson(value)), layer.placeOf(key)));
    return grants;
}

} // namespace systole
