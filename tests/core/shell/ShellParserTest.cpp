#include "core/platform/RunProcess.h"
#include "core/shell/ShellScript.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

#include <QRandomGenerator>

using namespace systole;
using namespace systole::testing;

namespace {

/// Returns the words of each command in `line`, or "?" if the line is rejected.
QString commandsIn(const QString &line)
{
    const auto statements = parseShell(line);
    if (!statements)
        return u"?"_s;
    QStringList texts;
    for (const ShellCommand &command : ShellScript::of(*statements, {u"/"_s}, u"/home"_s).commands) {
        if (!command.words.isEmpty())
            texts.append(textsOf(command.words).join(u','));
    }
    return texts.join(u" / ");
}

/// Returns true if the permission checks would notice that `line` may run the program `hit`.
bool revealsHit(const QString &line)
{
    const auto statements = parseShell(line);
    const auto mayBeHit = [](const ShellCommand &command) {
        return !command.words.isEmpty()
            && (!command.words.first().certain || command.words.first().text == u"hit");
    };
    return !statements || std::ranges::any_of(ShellScript::of(*statements, {}, {}).commands, mayBeHit);
}

/// Returns a line in which `hit` is nested in quotes and constructs, with a few stray characters.
QString randomLine(QRandomGenerator &random)
{
    static const QStringList frames =
        u": %¦: '%'¦: \"%\"¦: $(%)¦: `%`¦: \"$(%)\"¦: \"`%`\"¦: ${u:-%}¦: \"${u:-%}\"¦$(%)¦'%'¦\"%\"¦: $'%'¦"
        "(%)¦{ %; }¦: && %¦: | %¦: # %¦:\n%¦: <<E\n%\nE¦: <<'E'\n%\nE¦: <<-E\n\tE\n%¦: <<<%¦a=%¦a=(%)¦a[%]=1¦"
        "[[ % ]]¦[[ a =~ % ]]¦((%))¦: $((%))¦: $[%]¦case a in a) %;; esac¦case % in *) esac¦if :; then %; fi¦"
        "for a in %; do :; done¦f() { %; }; f¦! %¦time %¦>&2 %¦2>&-%¦: >&%¦export a=%¦: ${a[%]}¦: \"${PWD#%}\""_s
            .split(u'¦');
    static const QStringList strays = u"\\¦\\\n¦'¦\"¦`¦#¦ ¦\n¦;¦(¦)¦{¦}¦$¦[¦]¦E\n"_s.split(u'¦');
    QString line = u"hit"_s;
    for (int level = random.bounded(1, 5); level > 0; --level)
        line = QString(frames[random.bounded(frames.size())]).replace(u'%', line);
    for (int count = random.bounded(3); count > 0; --count)
        line.insert(random.bounded(line.size() + 1), strays[random.bounded(strays.size())]);
    return line;
}

class ShellParserTest : public QObject
{
    Q_OBJECT

private slots:
    void findsEachCommand_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("commands");
        const auto row = [](const char *line, const char *commands) {
            QTest::newRow(line) << QString::fromUtf8(line) << QString::fromUtf8(commands);
        };
        row("a 'b c' \"d\\\"\" e\\ f 好", "a,b c,d\",e f,好");
        row("a &\\\n& b |\n c; d & e", "a / b / c / d / e");
        row("X=1 Y=$(a) 2>&1 b >out c", "b,c / a");
        row("a # b \\\nc", "a / c");
        row("a#b", "a#b");
        row(">&-a b", "a,b");
        row("if a; then b; elif c; then d; else e; fi", "a / b / c / d / e");
        row("for x in $(a); do b; done; while c; do d; done < <(e)", "a / b / e / c / d");
        row("case $(a) in (b|c) d;& *) e;; esac", "a / d / e");
        row("f() { a; }; function g { b; }", "a / b");
        row("[[ $(a) =~ ^(b|c)$ && -n `d` ]] && ((1 + $(e)))", "a / d / e");
        row("export X=$(a) Y=(1 $(b))", "a / b");
        row("a <<E <<'F'\n$(b)\nE\n$(c)\nF\nd", "a / b / d");
        row("a <<E\nx\\\nE\nE\nb", "a / b");
        row("a -m \"$(cat <<'EOF'\nIt's (fine\nEOF\n)\"", "a,-m,It's (fine");
        row(R"(a "${x:-$(b)}" `c \`d\``)", R"(a,"${x:-$(b)}",`c \`d\`` / b / c,`d` / d)");
        row(R"(x=${y//$'\x1b'/}; a)", "a");
        row("time -p ! a | b", "a / b");
        row("a 'b", "?");
        row("a <<E\nb", "?");
        row("a; }", "?");
        row("x[ # ]; a", "?");
        row("a \"${x:-'$(b)'}\"", "?");
        row("a >&'$(b)'", "?");
    }

    void findsEachCommand()
    {
        QFETCH(QString, line);
        QTEST(commandsIn(line), "commands");
    }

    void deepNestingIsRejectedWithoutOverflowingTheStack()
    {
        for (const QString &piece : u"(¦$(¦${a:-¦\"$((¦a|¦! ¦{ ¦f() ¦coproc ¦a<<E\n$("_s.split(u'¦'))
            QCOMPARE(commandsIn(piece.repeated(20'000) + u'a'), u"?"_s);
    }

    void bashRunsNoCommandThatTheParserMisses()
    {
        QRandomGenerator random(1);
        QStringList lines(3000);
        std::ranges::generate(lines, [&random] { return randomLine(random); });
        lines.removeIf(revealsHit);
        QVERIFY(lines.size() > 200);
        lines.prepend(u"hit"_s); // This shows that a hit is reported.

        const Scratch scratch;
        // Without a PATH, no random word can start a program that happens to be installed.
        const QString script =
            uR"(PATH=/nonexistent; hit() { echo "$number" >&9; }; exec 9>&1; mapfile -d '' lines; )"
            R"(for number in "${!lines[@]}"; do (eval "${lines[number]}") &>/dev/null; done)"_s;
        const auto run = runAndWait({u"bash"_s, {u"-c"_s, script}, scratch.root(), childEnvironment()},
                                    lines.join(QChar::Null).toUtf8());
        QStringList hidden;
        for (const QByteArray &number : run.value().standardOutput.simplified().split(' '))
            hidden.append(lines.value(number.toInt()));
        QVERIFY2(hidden == QStringList{u"hit"_s}, qPrintable(hidden.join(u"\n----\n")));
    }
};

SYSTOLE_TEST(ShellParserTest)

} // namespace

#include "ShellParserTest.moc"
