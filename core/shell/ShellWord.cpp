#include "core/shell/ShellWord.h"

#include <QFile>
#include <QRegularExpression>

#include <span>

#include <glob.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxAlternatives = 64;
constexpr qsizetype maxWildcardLevels = 4;
constexpr std::size_t maxMatches = 10'000;

/// Returns `pattern` with each quoted character blanked out, so that a search finds only unquoted characters.
QString unquotedOnly(QString pattern)
{
    static const QRegularExpression quoted(uR"(\\[\x00-\x7f])"_s);
    return pattern.replace(quoted, u"__"_s);
}

std::optional<QStringList> expandWildcards(const QString &pattern, const WordSurroundings &surroundings)
{
    static const QRegularExpression wildcard(uR"([*?]|\[.*\])"_s);
    const qsizetype levels = unquotedOnly(pattern).split(u'/').filter(wildcard).size();
    const bool isAbsolute = pattern.startsWith(u'/');
    if (levels == 0)
        return QStringList{unquotedPattern(pattern)};
    if (levels > maxWildcardLevels || (!isAbsolute && surroundings.folder.isEmpty()))
        return std::nullopt;

    const FileTree &files = surroundings.files;
    const QString folder =
        isAbsolute ? QString() : files.nameOf(surroundings.hostPath(surroundings.folder)) + u'/';
    const QString whole =
        isAbsolute ? files.nameOf(surroundings.hostPath(pattern)) : quotedPattern(folder) + pattern;
    glob_t found = {};
    const bool matched = ::glob(QFile::encodeName(whole).constData(), 0, nullptr, &found) == 0;
    std::optional<QStringList> names = matched ? QStringList() : QStringList{unquotedPattern(pattern)};
    for (const char *match : std::span(found.gl_pathv, matched ? found.gl_pathc : 0)) {
        if (found.gl_pathc > maxMatches || !QByteArrayView(match).isValidUtf8()) {
            names.reset();
            break;
        }
        names->append(files.withPaths(QFile::decodeName(match).sliced(folder.size())));
    }
    ::globfree(&found);
    return names;
}

} // namespace

std::optional<QStringList> expandBraces(const QString &pattern)
{
    static const QRegularExpression innermost(uR"(\{([^{}]*,[^{}]*)\})"_s);
    static const QRegularExpression unsupported(uR"(\{.*(,|\.\.).*\})"_s,
                                                QRegularExpression::DotMatchesEverythingOption);
    QStringList done;
    for (QStringList open{pattern}; !open.isEmpty();) {
        const QString next = open.takeFirst();
        const QString bare = unquotedOnly(next);
        const QRegularExpressionMatch braces = innermost.match(bare);
        if (done.size() + open.size() > maxAlternatives
            || (!braces.hasMatch() && unsupported.match(bare).hasMatch()))
            return std::nullopt;
        if (!braces.hasMatch()) {
            done.append(next);
            continue;
        }
        QStringList alternatives;
        qsizetype at = braces.capturedStart(1);
        for (const QString &choice : braces.captured(1).split(u',')) {
            alternatives.append(next.first(braces.capturedStart()) + next.sliced(at, choice.size())
                                + next.sliced(braces.capturedEnd()));
            at += choice.size() + 1;
        }
        open = alternatives + open;
    }
    return done;
}

std::optional<QStringList> expandWord(const ShellWord &word, const WordSurroundings &surroundings)
{
    const auto alternatives = word.pattern ? expandBraces(*word.pattern) : std::nullopt;
    if (!alternatives)
        return std::nullopt;
    QStringList arguments;
    for (QString pattern : *alternatives) {
        if (pattern == u'~' || pattern.startsWith(u"~/"))
            pattern.replace(0, 1, quotedPattern(surroundings.home));
        const auto names = pattern.startsWith(u'~') ? std::nullopt : expandWildcards(pattern, surroundings);
        if (!names)
            return std::nullopt;
        // Unlike '', an empty brace alternative produces no argument.
        if (!pattern.isEmpty() || alternatives->size() == 1)
            arguments += *names;
    }
    return arguments;
}

QString quotedPattern(QStringView text)
{
    QString pattern;
    for (const QChar character : text) {
        if (QStringView(uR"(\*?[]{},~)").contains(character))
            pattern += u'\\';
        pattern += character;
    }
    return pattern;
}

QString unquotedPattern(QString pattern)
{
    static const QRegularExpression quoted(uR"(\\(.))"_s, QRegularExpression::DotMatchesEverythingOption);
    return pattern.replace(quoted, u"\\1"_s);
}

} // namespace systole
