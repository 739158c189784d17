#include "core/tools/GlobTool.h"

#include "core/base/Paths.h"
#include "core/calls/SimilarPath.h"
#include "core/tools/Ripgrep.h"
#include "core/tools/SkippedFolders.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxFiles = 100;

ToolOutput listMatches(const QByteArray &listing, const GlobPattern &pattern, const ReadOnlyContext &context)
{
    QStringList paths = pathsIn(listing);
    paths.removeIf([&](const QString &path) {
        return !pattern.matches(relativeToSearch(path, context)) || context.isHidden(path);
    });
    sortNewestFirst(paths, context.workspace);

    QStringList lines;
    for (const QString &path : paths.mid(0, maxFiles))
        lines.append(displayPath(path, context.workspace.root()));
    if (paths.isEmpty())
        lines.append(u"No file matches."_s + noteOnSkippedFolders(context));
    if (paths.size() > maxFiles)
        lines.append(u"[The newest %1 of %2 files. Narrow the pattern to see others.]"_s.arg(maxFiles).arg(
            paths.size()));
    return {{.summary = GlobTool::tr("%n file(s)", nullptr, paths.size())}, lines.join(u'\n')};
}

ToolOutput noSuchFolder(const ReadOnlyContext &context)
{
    return {
        {.summary = GlobTool::tr("%n file(s)", nullptr, 0)},
        u"No file matches: there is no folder %1."_s.arg(displayPath(context.path, context.workspace.root()))
            + similarPathHint(context.path, context.workspace, context.isHidden)};
}

} // namespace

GlobTool::GlobTool()
    : BuiltInTool(u"Glob"_s, ToolKind::Search)
{
}

Result<Invocation> GlobTool::prepare(const QJsonObject &input) const
{
    const QString written = input[u"pattern"].toString();
    QString folder = input[u"path"].toString(u"."_s);
    QString relative = written.contains(u'/') ? written : u"**/"_s + written;

    // If the pattern names its starting folder, the permission check and the search both use that folder.
    const bool isAbsolute = written.startsWith(u'/') || written.startsWith(u"~/");
    const qsizetype start = written.first(GlobPattern::literalLength(written)).lastIndexOf(u'/') + 1;
    if (start > 0) {
        folder = isAbsolute ? written.first(start) : folder + u'/' + written.first(start);
        relative = written.sliced(start);
    }

    const auto pattern = parseGlob(relative);
    if (!pattern)
        return fail(pattern);
    // ripgrep's own --glob would override .gitignore, so the matching is done here.
    const auto run = [pattern = *pattern, start](const ReadOnlyContext &context) {
        if (start > 0 && !context.workspace.isFolder(context.path))
            return QtConcurrent::run(&context.pool, noSuchFolder, context);
        return runRipgrep(context, {u"--files"_s}, [pattern, context](const QByteArray &listing) {
            return listMatches(listing, pattern, context);
        });
    };
    return Invocation{
        .subject = written, .action = Action::Kind::Read, .path = folder, .work = ReadOnlyWork{run}};
}

} // namespace systole
