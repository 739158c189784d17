#include "core/review/TestCommand.h"

#include "core/shell/ShellScript.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns the command's words, without the programs that only start the next one.
QString essenceOf(const ShellCommand &command)
{
    static const QRegularExpression wrappers(
        uR"(\A(?:(?:timeout \S+|time|env(?: \w+=\S*)*|xvfb-run(?: -a)?|npx|bunx|(?:uv|poetry|pipenv|hatch|pdm) run|(?:bundle|pnpm|yarn) exec|(?:\S*/)?python[\d.]* -m) )*)"_s);
    QStringList words;
    std::ranges::transform(command.words, std::back_inserter(words), &ShellWord::text);
    return words.join(u' ').remove(wrappers) + u' ';
}

bool runsTests(const QString &command)
{
    static const QRegularExpression runner(
        uR"(\A(?:\S*/)?(?:pytest|unittest|tox|nox|ctest|jest|vitest|mocha|rspec|phpunit|bats|prove) )"
        R"(|\A(?:\S*/)?(?:make|ninja|meson|just|rake|cargo|go|npm|pnpm|yarn|bun|deno|mvnw?|gradlew?|dotnet|mix|swift|zig|bazel|dart|flutter|stack|cabal) (?:\S+ ){0,4}?(?:tests?|check|nextest|spec|verify)[ :])"
        R"(|\Anode --test )"
        R"(|\A(?:(?:ba)?sh |(?:\S*/)?python[\d.]* |node |(?=\S*/))(?:\S*[/_-])?(?:run_?tests?|tests?|check)(?:[._-]\S*)? )"_s);
    return command.contains(runner);
}

bool preparesTests(const QString &command)
{
    static const QRegularExpression step(
        uR"(\A(?:cd|source|\.|export|make|ninja|cmake|meson|\./configure|tsc|\S+ (?:run )?build) )"_s);
    return command.contains(step);
}

bool leavesProject(QString line, const QString &root)
{
    static const QRegularExpression elsewhere(
        uR"((?<![\w.])/tmp\b|TMPDIR|(?:\A|&& )cd +["']?[/~$`]|\Acd +["']?\.\.)"_s);
    const QRegularExpression project(QRegularExpression::escape(root) + uR"((?=[/\s"']|\z))"_s);
    return line.replace(project, u"."_s).contains(elsewhere);
}

} // namespace

QString testCommandIn(const QString &line, const QString &root)
{
    const auto statements = parseShell(line);
    QStringList steps;
    qsizetype needed = 0;
    for (const ShellCommand &command :
         statements ? ShellScript::of(*statements, {}, {}).commands : QList<ShellCommand>()) {
        const QString essence = essenceOf(command);
        // The check shows the output itself.
        static const QRegularExpression redirections(uR"((?:\s+(?:\d|&)?>>?\s*\S+)+\z)"_s);
        if (runsTests(essence) || preparesTests(essence))
            steps.append(QString(command.source).remove(redirections));
        if (runsTests(essence))
            needed = steps.size();
    }
    const QString test = steps.first(needed).join(u" && ");
    return leavesProject(test, root) ? QString() : test;
}

} // namespace systole
