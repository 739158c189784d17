#include "core/shell/WritingCommands.h"

#include "core/base/Text.h"
#include "core/shell/GitCall.h"
#include "core/shell/Wrappers.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Kind = PathUse::Kind;

QList<PathUse> usesOf(Kind kind, const QStringList &paths, bool keepsContent = false)
{
    QList<PathUse> uses;
    for (const QString &path : paths)
        uses.append({.kind = kind, .named = path, .keepsContent = keepsContent});
    return uses;
}

QList<PathUse> copiesOf(const QString &program, QStringList operands)
{
    if (operands.size() < 2)
        return {};
    const QString target = operands.takeLast();
    QList<PathUse> uses{{Kind::Change, target}};
    // The target may be a folder.
    for (const QString &source : std::as_const(operands))
        uses.append({Kind::Change, target + u'/' + source.section(u'/', -1, -1, QString::SectionSkipEmpty)});
    return uses
        + usesOf(program == u"mv"       ? Kind::Remove
                     : program == u"ln" ? Kind::Mention
                                        : Kind::Read,
                 operands, program == u"mv");
}

QList<PathUse> deletionsByFind(const QStringList &arguments)
{
    static const QRegularExpression expression = wholeMatch(uR"(-[a-z].*|\(|!)"_s);
    static const QRegularExpression narrows =
        wholeMatch(u"-(i?name|i?path|i?regex|empty|size|newer.*|[acm](time|min))"_s);
    if (!arguments.contains(u"-delete") && !arguments.contains(u"rm"))
        return {};
    const QStringList starts = arguments.mid(1, arguments.indexOf(expression) - 1);
    return usesOf(arguments.indexOf(narrows) > 0 ? Kind::Change : Kind::Remove,
                  starts.isEmpty() ? QStringList{u"."_s} : starts);
}

} // namespace

QList<PathUse> pathsTouchedBy(const QStringList &arguments)
{
    static const QRegularExpression removes = wholeMatch(uR"(rm|rmdir|unlink|shred|wipefs|mkfs(\..*)?)"_s);
    static const QRegularExpression changes = wholeMatch(u"tee|touch|mkdir|truncate|chmod|chown|chgrp"_s);
    static const QRegularExpression copies = wholeMatch(u"cp|mv|ln|install|rsync"_s);
    static const QRegularExpression gitChanges = wholeMatch(u"rm|mv|restore|checkout"_s);
    static const QRegularExpression inPlace = wholeMatch(u"-[a-zA-Z]*i.*|--in-place.*"_s);
    static const QRegularExpression recursive = wholeMatch(u"-[a-zA-Z]*R[a-zA-Z]*|--recursive"_s);
    static const QRegularExpression operand = wholeMatch(u"[^-].*"_s);
    const QString program = programName(arguments);
    const QStringList operands = arguments.mid(1).filter(operand);

    if (removes.match(program).hasMatch())
        return usesOf(Kind::Remove, operands, program == u"rmdir");
    if (changes.match(program).hasMatch())
        return usesOf(arguments.indexOf(recursive) > 0 && program == u"chown" ? Kind::Remove : Kind::Change,
                      operands, program == u"chown");
    if (copies.match(program).hasMatch())
        return copiesOf(program, operands);
    if ((program == u"sed" || program == u"perl") && arguments.indexOf(inPlace) > 0)
        return usesOf(Kind::Change, operands.mid(std::max<qsizetype>(1, arguments.count(u"-e"_s))));
    if (const QStringList git = program == u"git" ? GitCall::of(arguments).arguments : QStringList();
        gitChanges.match(git.value(1)).hasMatch() && !git.contains(u"--cached"))
        return usesOf(Kind::Change, git.sliced(2).filter(operand));
    if (program == u"find")
        return deletionsByFind(arguments);

    QList<PathUse> uses;
    for (const QString &setting : program == u"dd" ? operands : QStringList()) {
        if (setting.startsWith(u"of=") && setting != u"of=/dev/null")
            uses.append({Kind::Remove, setting.sliced(3)});
    }
    return uses;
}

} // namespace systole
