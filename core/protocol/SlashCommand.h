#pragma once

#include "core/base/EnumNames.h"
#include "core/base/Result.h"

#include <QCoreApplication>

namespace systole {

/// A prompt that is meant for Systole itself.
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

    /// Nothing for an ordinary prompt, which may start with a path. Fails for a command that does not exist.
    static Result<std::optional<SlashCommand>> parse(const QString &prompt);

    struct Help {
        QString usage;
        QString meaning;
    };

    static QList<Help> help();
    static QString helpText(const QList<Help> &custom);
};

} // namespace systole
