#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/composer/CompletionList.h"
#include "ui/composer/FuzzyMatch.h"
#include "ui/composer/PromptEdit.h"

using namespace systole;
using namespace systole::testing;

namespace {

QString draft(WindowBench &bench)
{
    return bench.find<PromptEdit>(u"prompt"_s)->text();
}

void waitForOffers(WindowBench &bench, const QStringList &wanted)
{
    const auto *list = bench.find<CompletionList>();
    waitUntil([&] {
        QStringList offers;
        for (int row = 0; row < list->count(); ++row)
            offers.append(list->item(row)->text());
        return offers == wanted;
    });
}

class ComposerTest : public QObject
{
    Q_OBJECT

private slots:
    void closerMatchesComeFirst()
    {
        const QStringList best{u"b/Retry.py"_s, u"a/b/retry.py"_s, u"a/no_retry"_s,
                               u"retry/a"_s,    u"re_try"_s,       u"re/try"_s};
        QStringList paths(best.crbegin(), best.crend());
        paths.append(u"tryer"_s);
        QCOMPARE(bestMatches(paths, u"retry"_s, 10), best);
        QCOMPARE(bestMatches(paths, u"retry"_s, 2), best.first(2));
    }

    void aCompletedFileIsAttached()
    {
        WindowBench bench;
        bench.scratch.write(u".gitignore"_s, "out\n"_ba);
        bench.scratch.write(u"out/notes"_s, "ignored");
        bench.scratch.write(u"notes"_s, "first");
        bench.scratch.write(u"docs/my nötes (old)"_s, "the second file");
        bench.type(u"See @ntes"_s);
        waitForOffers(bench, {u"@notes"_s, u"@\"docs/my nötes (old)\""_s});
        bench.press(Qt::Key_Down);
        bench.press(Qt::Key_Return);
        QCOMPARE(draft(bench), u"See @\"docs/my nötes (old)\" "_s);
        QVERIFY(!bench.visible<CompletionList>());

        bench.converse(u"please"_s, u"Seen."_s);
        VERIFY_CONTAINS(QString::fromUtf8(bench.server.requests().last().bytes), u"the second file"_s);
    }

    void aCommandIsCompletedOnlyAtTheStart()
    {
        WindowBench bench;
        bench.type(u"/co"_s);
        waitForOffers(bench, {u"/compact"_s, u"/cost"_s, u"/context"_s});
        bench.press(Qt::Key_Left);
        QVERIFY(!bench.visible<CompletionList>());
        bench.press(Qt::Key_Right);
        bench.press(Qt::Key_Up);
        bench.press(Qt::Key_Tab);
        QCOMPARE(draft(bench), u"/context "_s);
        bench.type(u"/co"_s);
        QVERIFY(!bench.visible<CompletionList>());
    }

    void escapeClosesTheListAndStopsNothing()
    {
        WindowBench bench;
        bench.server.say({{writeCall(u"a"_s, u"1"_s)}});
        bench.send(u"Go"_s);
        bench.type(u"/"_s);
        bench.find<QWidget>(u"attentionBar"_s);
        bench.press(Qt::Key_Escape);
        QVERIFY(!bench.visible<CompletionList>());

        bench.server.say(u"Written."_s);
        bench.openDecision();
        bench.click(u"approve"_s);
        bench.waitForChat(u"Written."_s);
    }

    void earlierPromptsComeBackAndTheDraftIsKept()
    {
        WindowBench bench;
        bench.converse(u"One"_s, u"First."_s);
        bench.send(u"/cost"_s);
        bench.type(u"half"_s);
        bench.press(Qt::Key_Return, Qt::ShiftModifier);
        bench.type(u"done"_s);
        for (const QString &shown : {u"half\ndone"_s, u"/cost"_s, u"One"_s, u"One"_s}) {
            bench.press(Qt::Key_Up);
            QCOMPARE(draft(bench), shown);
        }
        bench.press(Qt::Key_Down);
        bench.press(Qt::Key_Down);
        QCOMPARE(draft(bench), u"half\ndone"_s);

        bench.press(Qt::Key_Up);
        bench.press(Qt::Key_Up);
        bench.press(Qt::Key_Return);
        bench.press(Qt::Key_Up);
        bench.press(Qt::Key_Up);
        QCOMPARE(draft(bench), u"half\ndone"_s);

        bench.find<QPlainTextEdit>(u"prompt"_s)->clear();
        bench.restart();
        bench.reopen(u"One"_s);
        bench.waitForChat(u"First."_s);
        bench.focusPrompt();
        bench.press(Qt::Key_Up);
        QCOMPARE(draft(bench), u"One"_s);
    }
};

SYSTOLE_TEST(ComposerTest)

} // namespace

#include "ComposerTest.moc"
