#include "core/shell/Wrappers.h"

#include "core/base/Text.h"

#include <QHash>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxStarts = 24;

struct Wrapper {
    QRegularExpression option;
    QRegularExpression optionBeforeValue;
    int operands = 0;
};

const QHash<QString, Wrapper> &wrappers()
{
    static const QRegularExpression none = wholeMatch(u"--"_s);
    static const QRegularExpression never(u"(?!)"_s);
    static const QHash<QString, Wrapper> table{
        {u"timeout"_s,
         {wholeMatch(uR"(--foreground|--preserve-status|--(signal|kill-after)=\w+|-[sk]\w+)"_s),
          wholeMatch(u"-[sk]"_s), 1}},
        {u"nice"_s, {wholeMatch(uR"(-n?-?\d+)"_s), wholeMatch(u"-n"_s)}},
        {u"stdbuf"_s, {wholeMatch(uR"(-[ioe]\w+)"_s), wholeMatch(u"-[ioe]"_s)}},
        {u"xargs"_s, {wholeMatch(u"-[0r]+"_s), never}},
        {u"time"_s, {wholeMatch(u"-p"_s), never}},
        {u"command"_s, {none, never}},
        {u"builtin"_s, {none, never}},
        {u"noglob"_s, {none, never}},
        {u"nohup"_s, {none, never}},
        {u"env"_s, {none, never}},
    };
    return table;
}

/// Returns the index of the command that the wrapper at `start` runs, or std::nullopt if that is unclear.
std::optional<qsizetype> wrappedAt(const QStringList &words, qsizetype start)
{
    const auto wrapper = wrappers().constFind(words.value(start));
    if (wrapper == wrappers().cend())
        return std::nullopt;
    qsizetype next = start + 1;
    for (; words.value(next).startsWith(u'-'); ++next) {
        if (wrapper->optionBeforeValue.match(words[next]).hasMatch())
            ++next;
        else if (!wrapper->option.match(words[next]).hasMatch())
            return std::nullopt;
    }
    next += wrapper->operands;
    while (words[start] == u"env" && isHarmlessAssignment(words.value(next)))
        ++next;
    return next < words.size() && !words[next].contains(u'=') ? std::optional(next) : std::nullopt;
}

} // namespace

Unwrapped unwrap(const QStringList &words)
{
    Unwrapped found;
    while (const auto next = wrappedAt(words, found.program)) {
        found.getsMoreArguments |= words[found.program] == u"xargs";
        found.program = *next;
    }
    return found;
}

bool runsAnother(const QStringList &words)
{
    static const QRegularExpression runner = wholeMatch(
        u"sudo|doas|su|pkexec|exec|watch|setsid|flock|ionice|chrt|taskset|strace|unshare|nsenter|busybox|parallel"_s);
    static const QRegularExpression findAction = wholeMatch(u"-(exec|execdir|ok|okdir|delete)"_s);
    static const QRegularExpression gitProgram =
        wholeMatch(u"--(upl|rece|exe|outp|templ).*"_s); // git accepts abbreviated options.
    const QString name = programName(words);
    if (name == u"command" && words.value(1).compare(u"-v", Qt::CaseInsensitive) == 0)
        return false;
    return runner.match(name).hasMatch() || (wrappers().contains(name) && words.size() > 1)
        || (name == u"find" && words.indexOf(findAction) > 0)
        || (name == u"git" && words.indexOf(gitProgram) > 0);
}

QList<qsizetype> possibleStarts(const QStringList &words, qsizetype program)
{
    const qsizetype count = runsAnother(words.mid(program)) ? maxStarts : 1;
    QList<qsizetype> starts;
    for (qsizetype start = program; start < std::min(words.size(), program + count); ++start)
        starts.append(start);
    return starts;
}

std::optional<InlineScript> inlineScriptIn(const QStringList &words)
{
    static const QRegularExpression shell = wholeMatch(uR"((ba|da|z|k)?sh|source|\.)"_s);
    static const QRegularExpression runsArgument = wholeMatch(u"-[a-zA-Z]*c[a-zA-Z]*|--command"_s);
    static const QRegularExpression beforeValue = wholeMatch(u"[-+][a-zA-Z]*[oO]|--(rc|init-)file"_s);
    const QString name = programName(words);
    if ((name == u"eval" || name == u"watch") && words.size() > 1)
        return InlineScript{1, words.size() - 1};
    if (name == u"trap" && words.size() > 2 && !words[1].startsWith(u'-'))
        return InlineScript{1, 1};
    if (const qsizetype option = words.indexOf(runsArgument);
        option > 0 && (name == u"su" || name == u"flock"))
        return InlineScript{option + 1, 1};
    if (!shell.match(name).hasMatch() || words.value(1) == u"--version")
        return std::nullopt;

    qsizetype first = 1;
    while (words.value(first).startsWith(u'-') || words.value(first).startsWith(u'+'))
        first += beforeValue.match(words[first]).hasMatch() ? 2 : 1;
    const QStringList options = words.mid(0, first);
    const bool isFile = options.indexOf(runsArgument) < 0;
    const bool readsInput = options.contains(u"-s") || words.value(first).startsWith(u"/dev/");
    return InlineScript{first, isFile && readsInput ? 0 : 1, isFile};
}

bool isHarmlessAssignment(const QString &assignment)
{
    static const QRegularExpression harmless = wholeMatch(
        uR"((CI|DEBUG|TZ|TERM|COLUMNS|LANG|LC_[A-Z]+|NO_COLOR|FORCE_COLOR|NODE_ENV|RUST_BACKTRACE|RUST_LOG|GOOS)"
        R"(|GOARCH|CGO_ENABLED|PYTHONUNBUFFERED|PYTHONDONTWRITEBYTECODE|CTEST_OUTPUT_ON_FAILURE)=[\w.,:=*+-]*)"_s);
    return harmless.match(assignment).hasMatch();
}

} // namespace systole
