#include "core/commands/CustomCommand.h"

#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxArgumentsLength = 40;
constexpr qsizetype maxDescriptionLength = 100;

} // namespace

SlashCommand::Help customCommandHelp(const QString &name, const QString &arguments,
                                     const QString &description)
{
    return {u"/%1 %2"_s.arg(name, abridged(arguments, maxArgumentsLength)).trimmed(),
            abridged(description, maxDescriptionLength)};
}

QString customCommandRequest(const QString &name, const QString &request)
{
    return u"The user's message is their command /%1, which stands for this request:\n\n%2"_s.arg(name,
                                                                                                  request);
}

} // namespace systole
