#include "core/protocol/SlashCommand.h"

#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

Result<std::optional<SlashCommand>> SlashCommand::parse(const QString &prompt)
{
    static const QRegularExpression shape(uR"(\A\s*/([\w:-]+)(?:\s+|\z))"_s);
    const QRegularExpressionMatch match = shape.match(prompt);
    const QString name = match.captured(1);
    if (const auto kind = names.value(name))
        return SlashCommand{*kind, prompt.sliced(match.capturedEnd()).trimmed()};
    if (!match.hasMatch() || QFileInfo::exists(u'/' + name))
        return std::nullopt;
    return fail(ErrorKind::NotFound, tr("There is no command /%1. /help lists the commands.").arg(name));
}

QList<SlashCommand::Help> SlashCommand::help()
{
    return {
        {tr("/compact [focus]"), tr("Replace the conversation by a summary, to make room")},
        {u"/clear"_s, tr("Start afresh; this session stays in the list")},
        {tr("/resume [id]"), tr("Open an earlier session")},
        {u"/rewind"_s, tr("Take files, the conversation or both back to an earlier message")},
        {u"/permissions"_s, tr("Show the rules, and remove some")},
        {u"/config"_s, tr("Show what is in effect, and what is not")},
        {u"/mcp"_s, tr("Show the MCP servers, and add or restart one")},
        {u"/memory"_s, tr("Read and edit what is remembered of this project")},
        {tr("/model [provider] [id]"), tr("Show the models, or switch to one")},
        {u"/cost"_s, tr("Show what this session has cost")},
        {u"/context"_s, tr("Show what fills the context window")},
        {u"/init"_s, tr("Have an AGENTS.md written for the project")},
        {tr("/btw question"), tr("Ask on the side; it is not kept in the conversation")},
        {u"/help"_s, tr("Show this list")},
        {u"… +500k"_s, tr("End a prompt so to ask for that many tokens of work")},
    };
}

QString SlashCommand::helpText(const QList<Help> &custom)
{
    QStringList text;
    for (const auto &[usage, meaning] : help() + custom)
        text.append(usage.leftJustified(23) + u' ' + meaning);
    return text.join(u'\n');
}

} // namespace systole
