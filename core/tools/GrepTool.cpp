#include "core/tools/GrepTool.h"

#include "core/base/Paths.h"
#include "core/tools/Ripgrep.h"
#include "core/tools/SkippedFolders.h"

#include <QDir>
#include <QMap>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int defaultEntryLimit = 250;
constexpr qsizetype maxGrepLength = 30'000;

struct Search {
    enum class Mode { Files, Content, Count };

    Mode mode = Mode::Files;
    bool lineNumbers = true;
    bool hasContext = false;
    int offset = 0;
    int limit = defaultEntryLimit; ///< The maximum number of entries, or 0 for no limit.
};

/// The file filter from the call's `glob` parameter.
struct Filter {
    GlobPattern pattern;
    bool excludes = false;
};

struct Entries {
    QStringList lines;
    QStringList headings; ///< The file of each line, if the lines do not name it.
    QString summary;
};

QStringList ripgrepArguments(const QJsonObject &input, Search::Mode mode)
{
    QStringList arguments{u"--regexp="_s + input[u"pattern"].toString(), u"--with-filename"_s, u"--crlf"_s};
    if (input[u"-i"].toBool())
        arguments += u"--ignore-case"_s;
    if (input[u"multiline"].toBool())
        arguments += {u"--multiline"_s, u"--multiline-dotall"_s};
    // ripgrep's own --glob would override .gitignore. A file type does not, and saves searching the other
    // files.
    const QString glob = input[u"glob"].toString();
    if (const QString type = input[u"type"].toString(); !type.isEmpty())
        arguments += u"--type="_s + type;
    else if (glob.startsWith(u"*.") && !glob.contains(u'/') && !glob.contains(u':'))
        arguments += {u"--type-add=wanted:"_s + glob, u"--type=wanted"_s};
    if (mode != Search::Mode::Content)
        return arguments << (mode == Search::Mode::Files ? u"--files-with-matches"_s : u"--count"_s);

    const int around = input[u"-C"].toInt(input[u"context"].toInt());
    arguments += {u"--line-number"_s,
                  u"--no-heading"_s,
                  u"--no-context-separator"_s,
                  u"--max-columns=500"_s,
                  u"--max-columns-preview"_s,
                  u"--before-context=%1"_s.arg(input[u"-B"].toInt(around)),
                  u"--after-context=%1"_s.arg(input[u"-A"].toInt(around))};
    if (input[u"-o"].toBool())
        arguments += u"--only-matching"_s;
    return arguments;
}

Result<std::optional<Filter>> filterFrom(const QString &glob)
{
    if (glob.isEmpty())
        return std::nullopt;
    const bool excludes = glob.startsWith(u'!');
    const QString written = QDir::cleanPath(glob.sliced(excludes ? 1 : 0));
    const auto pattern = parseGlob(written.contains(u'/') ? written : u"**/"_s + written);
    if (!pattern)
        return fail(pattern);
    return Filter{*pattern, excludes};
}

/// Returns a context that also hides the files that the filter leaves out. The filter's pattern may be
/// relative to the searched folder or to the project root.
ReadOnlyContext narrowedBy(const Filter &filter, ReadOnlyContext context)
{
    context.isHidden = [filter, root = context.workspace.root(), folder = context.path,
                        isHidden = context.isHidden](const QString &path) {
        const bool matches = filter.pattern.matches(displayPath(path, folder))
            || filter.pattern.matches(displayPath(path, root)) || filter.pattern.matches(path);
        return matches == filter.excludes || isHidden(path);
    };
    return context;
}

Entries fileEntries(const QByteArray &output, const ReadOnlyContext &context)
{
    QStringList paths = pathsIn(output);
    paths.removeIf(context.isHidden);
    sortNewestFirst(paths, context.workspace);
    for (QString &path : paths)
        path = displayPath(path, context.workspace.root());
    return {paths, {}, GrepTool::tr("%n file(s)", nullptr, paths.size())};
}

/// Groups lines of the form "path NUL rest" by path, which also gives the files a stable order.
QMap<QString, QStringList> linesByFile(const QByteArray &output)
{
    QMap<QString, QStringList> files;
    for (const QByteArray &line : splitLines(output)) {
        if (const qsizetype nul = line.indexOf('\0'); nul >= 0)
            files[QFile::decodeName(line.first(nul))].append(
                QString::fromUtf8(withoutLineEnd(line).sliced(nul + 1)));
    }
    return files;
}

/// Returns the mark for a gap between two lines. Without it, the lines around two matches would read as one
/// piece of code.
QString gapBetween(int previous, int number, const Search &search)
{
    return search.hasContext && previous > 0 && number > previous + 1 ? u"--\n"_s : QString();
}

Entries lineEntries(const QByteArray &output, const Search &search, const ReadOnlyContext &context)
{
    Entries entries;
    qsizetype matches = 0;
    const QMap<QString, QStringList> files = linesByFile(output);
    for (const auto &[path, lines] : files.asKeyValueRange()) {
        if (context.isHidden(path))
            continue;
        const QString name = displayPath(path, context.workspace.root());
        int previous = 0;
        for (const QString &line : lines) {
            // The line is a count, or starts with a line number and ':' for a match or '-' for context.
            const qsizetype digits =
                std::ranges::find_if_not(line, [](QChar c) { return c.isDigit(); }) - line.begin();
            const bool isContext = QStringView(line).sliced(digits).startsWith(u'-');
            const bool isCount = search.mode == Search::Mode::Count;
            matches += isCount ? line.toInt() : isContext ? 0 : 1;
            const int number = QStringView(line).first(digits).toInt();
            const QString gap = gapBetween(std::exchange(previous, number), number, search);
            entries.lines.append(isCount ? name + u':' + line
                                         : gap + line.mid(search.lineNumbers ? 0 : digits + 1));
            entries.headings.append(isCount ? QString() : name);
        }
    }
    entries.summary = GrepTool::tr("%n match(es)", nullptr, matches);
    return entries;
}

ToolOutput page(const Entries &entries, const Search &search, qsizetype maxLength)
{
    const qsizetype total = entries.lines.size();
    QString text;
    QString heading;
    qsizetype next = search.offset;
    while (next < total && (search.limit == 0 || next - search.offset < search.limit)
           && text.size() < maxLength) {
        if (const QString file = entries.headings.value(next); std::exchange(heading, file) != file)
            text += (text.isEmpty() ? QString() : u"\n"_s) + file + u'\n';
        text += entries.lines[next++] + u'\n';
    }
    if (search.offset >= total)
        text = u"The offset is past the end: there are %1 entries."_s.arg(total);
    else if (next < total)
        text += u"[%1 of %2 entries. Go on with offset %3, or narrow the search.]"_s.arg(next - search.offset)
                    .arg(total)
                    .arg(next);
    return {.report = {.summary = entries.summary},
            .text = text,
            .shortenedTo = std::bind_front(page, entries, search)};
}

} // namespace

GrepTool::GrepTool()
    : BuiltInTool(u"Grep"_s, ToolKind::Search)
{
}

Result<Invocation> GrepTool::prepare(const QJsonObject &input) const
{
    using enum Search::Mode;
    const QString mode = input[u"output_mode"].toString();
    const Search search{.mode = mode == u"content" ? Content
                            : mode == u"count"     ? Count
                                                   : Files,
                        .lineNumbers = input[u"-n"].toBool(true),
                        .hasContext =
                            std::ranges::any_of(std::array{u"-A", u"-B", u"-C", u"context"},
                                                [&input](QStringView key) { return input[key].toInt() > 0; }),
                        .offset = input[u"offset"].toInt(),
                        .limit = input[u"head_limit"].toInt(defaultEntryLimit)};
    const auto filter = filterFrom(input[u"glob"].toString());
    if (!filter)
        return fail(filter);
    const auto run = [search, filter = *filter,
                      arguments = ripgrepArguments(input, search.mode)](const ReadOnlyContext &whole) {
        const ReadOnlyContext context = filter ? narrowedBy(*filter, whole) : whole;
        return runRipgrep(context, arguments, [search, context, whole](const QByteArray &output) {
            const Entries entries =
                search.mode == Files ? fileEntries(output, context) : lineEntries(output, search, context);
            return entries.lines.isEmpty()
                ? ToolOutput{{.summary = entries.summary}, u"No matches."_s + noteOnSkippedFolders(whole)}
                : page(entries, search, maxGrepLength);
        });
    };
    return Invocation{.subject = input[u"pattern"].toString(),
                      .action = Action::Kind::Read,
                      .path = input[u"path"].toString(u"."_s),
                      .work = ReadOnlyWork{run}};
}

} // namespace systole
