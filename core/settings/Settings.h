#pragma once

#include "core/conversation/UsageTotals.h"
#include "core/protocol/FolderTrust.h"
#include "core/protocol/ModelInfo.h"
#include "core/protocol/Permission.h"
#include "core/protocol/Provider.h"
#include "core/settings/HookSettings.h"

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

/// For the window as a whole, so no project has a say in them.
struct WindowSettings {
    ThemeChoice theme = ThemeChoice::System;
    Language language = Language::System;
    QString editor; ///< A command line, with {file} and {line} in it.
    bool notifications = true;
};

enum class RuleEffect { Allow, Ask, Deny };

inline constexpr auto ruleEffectNames = enumNames<RuleEffect>({
    {RuleEffect::Allow, u"allow"},
    {RuleEffect::Ask, u"ask"},
    {RuleEffect::Deny, u"deny"},
});

/// A permission rule or an added folder as written, with where it was written.
struct RuleText {
    enum class Source {
        User,
        AlwaysAllow,
        Managed,
        OtherAgent, ///< Its file may hold what only that agent understands.
        Skill, ///< It holds for one turn.
        Other
    };

    QString text;
    QString place; ///< A file and a line, or a flag, for messages.
    QString baseFolder; ///< What a leading "/" in a path pattern stands for.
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
    bool managedRulesOnly = false;
};

struct SandboxSettings {
    bool enabled = true;
    bool mayBeLeft = true;
    QStringList keptVariables;
    // These paths are absolute, or start with "~/".
    QStringList hiddenPaths;
    QStringList readOnlyPaths;
};

inline constexpr int smallestContextWindow = 8000;
inline constexpr std::array sideJobSources{QuerySource::Summary, QuerySource::Title, QuerySource::Suggestion};

/// All layers, merged. docs/settings.md describes each field.
struct Settings {
    QString provider = defaultProvider; ///< The name of one of `providers`.
    QString savedProvider = defaultProvider; ///< What it would be without flags and variables.
    bool providerIsChosen = false;
    QList<Provider> providers = providerPresets();
    bool providersAreManaged = false;
    std::optional<Effort> effort;
    std::optional<int> contextWindow; ///< Each of `providers` has it too, unless it has its own.
    QMap<QuerySource, bool> sideJobs; ///< One that is not in it depends on the provider.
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
    FolderTrust trust;

    /// What the user should hear about: keys that were not understood or do not count.
    QStringList warnings;

    Provider chosenProvider() const
    {
        return findProvider(providers, provider).value_or(Provider::named(provider));
    }
};

} // namespace systole
