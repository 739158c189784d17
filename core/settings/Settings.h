#pragma once

#include "core/settings/HookSettings.h"

#include <QList>
#include <QUrl>

namespace systole {

enum class PermissionMode { Default, AcceptEdits, DontAsk };
inline constexpr auto permissionModeNames = enumNames<PermissionMode>({
    {PermissionMode::Default, u"default"},
    {PermissionMode::AcceptEdits, u"acceptEdits"},
    {PermissionMode::DontAsk, u"dontAsk"},
});

enum class Effort { Low, Medium, High, ExtraHigh, Max };
inline constexpr auto effortNames = enumNames<Effort>({
    {Effort::Low, u"low"},
    {Effort::Medium, u"medium"},
    {Effort::High, u"high"},
    {Effort::ExtraHigh, u"xhigh"},
    {Effort::Max, u"max"},
});

enum class ThemeChoice { System, Dark, Light };
inline constexpr auto themeNames = enumNames<ThemeChoice>({
    {ThemeChoice::System, u"system"},
    {ThemeChoice::Dark, u"dark"},
    {ThemeChoice::Light, u"light"},
});

/// A permission rule as written, with where it was written.
struct RuleText {
    QString text;
    QString origin; ///< A file or a flag, for messages.
    QString baseFolder; ///< What a leading "/" in a path pattern stands for.
};

struct PermissionSettings {
    PermissionMode mode = PermissionMode::Default;
    QList<RuleText> allow;
    QList<RuleText> ask;
    QList<RuleText> deny;
    QStringList additionalFolders;
};

/// All layers, merged. docs/settings.md describes each field.
struct Settings {
    QString model = QStringLiteral("claude-sonnet-5-6");
    QString fallbackModel;
    QUrl baseUrl = QUrl(QStringLiteral("https://api.anthropic.com"));
    std::optional<Effort> effort;
    std::optional<int> contextWindow;
    bool autoCompact = true;
    std::optional<int> maxTurns;
    std::optional<double> maxDollars;
    std::optional<int> taskBudget;
    int maxRetries = 10;
    Milliseconds streamIdleTimeout = std::chrono::seconds(90);
    ThemeChoice theme = ThemeChoice::System;
    PermissionSettings permissions;
    QList<HookSettings> hooks;

    /// What the user should hear about: keys that were not understood or do not count.
    QStringList warnings;
};

} // namespace systole
