#include "core/settings/HookReader.h"

using namespace std::chrono_literals;

namespace systole {
namespace {

using HookType = HookSettings::Type;

constexpr auto failureNames = enumNames<bool>({{false, u"continue"}, {true, u"block"}});
constexpr auto hookTypeNames = enumNames<HookType>(
    {{HookType::Command, u"command"}, {HookType::Prompt, u"prompt"}, {HookType::Http, u"http"}});

Milliseconds usualTimeoutOf(HookEvent event, HookType type)
{
    if (event == HookEvent::SessionEnd)
        return 1500ms;
    return event == HookEvent::UserPromptSubmit || type == HookType::Prompt ? 30s : 10min;
}

/// A model's verdict can only object, which these events give no way to do.
bool takesNoVerdict(HookEvent event)
{
    using enum HookEvent;
    return QList{SessionStart, SessionEnd, Notification, PreCompact, PostCompact, SubagentStart}.contains(
        event);
}

/// Reads the keys that belong to the hook's type, and returns the name of the one that is required.
QStringView readKeysOfType(SettingsReader &reader, HookSettings &hook)
{
    if (hook.type == HookType::Prompt) {
        reader.text(u"model", hook.model);
        reader.flag(u"continueOnBlock", hook.continuesOnBlock);
        return u"prompt";
    }
    if (hook.type == HookType::Http) {
        SettingsReader headers = reader.section(u"headers");
        for (const QString &name : headers.keys())
            headers.text(name, hook.headers[name]);
        hook.headerVariables = reader.texts(u"allowedEnvVars").value_or(QStringList());
        return u"url";
    }
    hook.arguments = reader.texts(u"args");
    return u"command";
}

std::optional<HookSettings> readHandler(SettingsReader reader, HookEvent event, const QString &matcher)
{
    QString typeName;
    reader.text(u"type", typeName);
    const auto type = hookTypeNames.value(typeName);
    if (!type || (type == HookType::Prompt && takesNoVerdict(event))) {
        reader.warn(
            u"type",
            SettingsReader::tr("is “%1”, and Systole runs no such hook for this event").arg(typeName));
        return std::nullopt;
    }
    const SettingsLayer &layer = reader.layer();
    HookSettings hook{.event = event,
                      .matcher = matcher,
                      .timeout = usualTimeoutOf(event, *type),
                      .fromProject = layer.inProject,
                      .fromOtherAgent = layer.source == RuleText::Source::OtherAgent,
                      .type = *type,
                      .variables = layer.hookVariables};
    const QStringView required = readKeysOfType(reader, hook);
    hook.origin = reader.placeOf(required);
    reader.text(required, hook.command);
    reader.text(u"if", hook.condition);
    reader.text(u"statusMessage", hook.statusMessage);
    reader.seconds(u"timeout", hook.timeout);
    reader.flag(u"async", hook.async);
    bool rewakes = false;
    reader.flag(u"asyncRewake", rewakes);
    hook.async |= rewakes;
    reader.choice(u"onFailure", failureNames, hook.failureBlocks);
    reader.leaveOut(u"commandWindows", SettingsReader::tr("It is for Windows."));
    reader.reportUnknownKeys();

    if (type == HookType::Http && !hook.command.startsWith(u"http://")
        && !hook.command.startsWith(u"https://"))
        reader.reportInvalid(required, SettingsReader::tr("an http or https URL"));
    else if (hook.command.isEmpty())
        reader.reportInvalid(required,
                             type == HookType::Prompt ? SettingsReader::tr("a prompt")
                                                      : SettingsReader::tr("a command"));
    else
        return hook;
    return std::nullopt;
}

} // namespace

void readHooks(SettingsReader reader, QList<HookSettings> &hooks)
{
    for (const QString &name : reader.keys()) {
        const auto event = hookEventNames.value(name);
        if (!event) {
            reader.warn(name,
                        SettingsReader::tr("is not an event that Systole has, so its hooks do not run"));
            continue;
        }
        for (SettingsReader &group : reader.sections(name)) {
            QString matcher;
            group.text(u"matcher", matcher);
            for (const SettingsReader &handler : group.sections(u"hooks")) {
                if (const auto hook = readHandler(handler, *event, matcher))
                    hooks.append(*hook);
            }
            group.reportUnknownKeys();
        }
    }
}

} // namespace systole
