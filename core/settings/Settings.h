#pragma once

#include "core/conversation/UsageTotals.h"
#include "core/protocol/FolderTrust.h"
#include "core/protocol/ModelInfo.h"
#include "core/protocol/Permission.h"
#include "core/protocol/Provider.h"
#include "core/settings/HookSettings.h"
#include "core/settings/Plugins.h"

#include <QList>
#include <QMap>

namespace systole {

enum class ThemeChoice { System, Dark, Light };
inline constexpr auto themeNames = enumNames<ThemeChoice>({
    {ThemeChoice::System, u"system"},
    {ThemeChoice::Dark, u"dark"},
    {ThemeChoice::Light, u"light"},
});

enum class Language { System, English, SimplifiedChinese };
inline constexpr auto languageNames = enumNames<Language>({
    {Language::System, u"system"},
    {Language::English, u"en"},
    {Language::SimplifiedChinese, u"zh_CN"},
});

/// Says how to start Systole on another machine.
struct RemoteSettings {
    QString command; ///< A command line that runs its further arguments there. If it is empty, ssh is used.
    QString program = QStringLiteral("systole");
};

/// The settings of the application window as a whole, which no project can change.
struct WindowSettings {
    static constexpr int normalTextSize = 13;
    static constexpr int smallestTextSize = 9;
    static constexpr int largestTextSize = 26;
    ThemeChoice theme = ThemeChoice::System;
    Language language = Language::System;
    QString editor; ///< A command line with {file} and {line} placeholders.
    bool notifications = true;
    int textSize = normalTextSize; ///< The size of the chat's text, in pixels. Code follows it.
    QMap<QString, QString> keyBindings; ///< Maps a command's name to its key. An empty key means none.
    QMap<QString, RemoteSettings> remotes; ///< By the host's name.
};

enum class RuleEffect { Allow, Ask, Deny };

inline constexpr auto ruleEffectNames = enumNames<RuleEffect>({
    {RuleEffect::Allow, u"allow"},
    {RuleEffect::Ask, u"ask"},
    {RuleEffect::Deny, u"deny"},
});

/// The text of a permission rule or an additional folder, together with where it was defined.
struct RuleText {
    enum class Source {
        User,
        AlwaysAllow,
        Managed,
        OtherAgent, ///< Another agent's settings file, which may hold rules that only that agent understands.
        Skill, ///< A skill, whose rules apply for one turn.
        Other
    };

    QString text;
    QString place; ///< The file and line, or the flag, to name in messages.
    QString baseFolder; ///< The folder that a leading "/" in a path pattern stands for.
    Source source = Source::Other;

    bool isRemovable() const { return source == Source::User || source == Source::AlwaysAllow; }
};

struct PermissionSettings {
    PermissionMode mode = PermissionMode::Default;
    QList<RuleText> allow;
    QList<RuleText> ask;
    QList<RuleText> deny;
    QList<RuleText> additionalFolders;
    bool bypassDisabled = false;
    bool managedRulesOnly = false; ///< True if only the administrator's allow rules apply.
};

struct SandboxSettings {
    bool enabled = true;
    bool allowsUnsandboxed = true;
    bool allowsTrials = true; ///< If false, a command that no rule allows asks before it runs.
    QStringList keptVariables;
    // These paths are absolute, or start with "~/".
    QStringList hiddenPaths;
    QStringList readOnlyPaths;
};

/// The variables that `env` in settings gives to commands, hooks and MCP servers.
struct SettingsVariables {
    QMap<QString, QString> own;
    /// A project's variables, such as a PATH that leads into the project, must not steer what runs with the
    /// user's full rights.
    QMap<QString, QString> fromProject;

    QMap<QString, QString> all() const
    {
        QMap<QString, QString> both = own;
        both.insert(fromProject);
        return both;
    }
};

inline constexpr int smallestContextWindow = 8000;
/// The side jobs, which are background requests that the user can turn on or off.
inline constexpr std::array sideJobSources{QuerySource::Summary, QuerySource::Title, QuerySource::Suggestion,
                                           QuerySource::Skill};

/// The result of merging all settings layers. docs/settings.md describes each field.
struct Settings {
    QString provider = defaultProvider; ///< The name of one of `providers`.
    /// The value of `provider` without flags and environment variables.
    QString savedProvider = defaultProvider;
    bool providerIsChosen = false; ///< True if a layer has set `provider`, and false if it is only presumed.
    QList<Provider> providers = providerPresets();
    bool providersAreManaged = false; ///< True if an administrator has restricted `providers`.
    std::optional<Effort> effort;
    bool fastMode = false;
    /// Also copied to each entry of `providers` that has no value of its own.
    std::optional<int> contextWindow;
    /// Turns side jobs on or off. The default for an unlisted job depends on the provider.
    QMap<QuerySource, bool> sideJobs;
    bool autoCompact = true;
    std::optional<int> maxTurns;
    std::optional<double> maxDollars;
    std::optional<int> taskBudget;
    int maxRetries = 10;
    std::optional<Milliseconds> streamIdleTimeout;
    WindowSettings window;
    PermissionSettings permissions;
    SandboxSettings sandbox;
    QList<HookSettings> hooks;
    QStringList disabledProjectServers;
    std::optional<QUrl> oauthClientMetadataUrl;
    SettingsVariables variables;

    QList<Plugin> plugins;
    FolderTrust trust;
    SetUpItems found; ///< Each key and plugin that was found, whether it is in effect or not.

    /// Warnings for the user about keys that were not understood or have no effect.
    QStringList warnings;

    Provider chosenProvider() const
    {
        return findProvider(providers, provider).value_or(Provider::named(provider));
    }
};

} // namespace systole
