#pragma once

#include "core/base/EnumNames.h"
#include "core/base/Result.h"

#include <QCoreApplication>

namespace systole {

/// A built-in command such as /compact, which Systole handles itself.
struct SlashCommand {
    Q_DECLARE_TR_FUNCTIONS(SlashCommand)

public:
    enum class Kind {
        Compact,
        Clear,
        Resume,
        Rewind,
        Permissions,
        Mcp,
        Memory,
        Config,
        Model,
        Cost,
        Context,
        Init,
        SideQuestion,
        Help
    };
    static constexpr auto names = enumNames<Kind>({
        {Kind::Compact, u"compact"},
        {Kind::Clear, u"clear"},
        {Kind::Resume, u"resume"},
        {Kind::Rewind, u"rewind"},
        {Kind::Permissions, u"permissions"},
        {Kind::Mcp, u"mcp"},
        {Kind::Memory, u"memory"},
        {Kind::Config, u"config"},
        {Kind::Model, u"model"},
        {Kind::Cost, u"cost"},
        {Kind::Context, u"context"},
        {Kind::Init, u"init"},
        {Kind::SideQuestion, u"btw"},
        {Kind::Help, u"help"},
    });

    Kind kind = Kind::Help;
    QString argument;

    bool reachesModel() const
    {
        return kind == Kind::SideQuestion || kind == Kind::Compact || kind == Kind::Init;
    }

    /// Parses `prompt`. Returns std::nullopt for an ordinary prompt, which may start with an absolute path.
    /// Fails if the prompt names an unknown command.
    static Result<std::optional<SlashCommand>> parse(const QString &prompt);

    struct Help {
        QString usage;
        QString meaning;
    };

    static QList<Help> help();
    static QString helpText(const QList<Help> &custom);
};

} // namespace systole
