#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/composer/CompletionList.h"
#include "ui/composer/FuzzyMatch.h"
#include "ui/composer/PromptEdit.h"

using namespace systole;
using namespace systole::testing;

namespace {

QString draft(WindowFixture &fixture)
{
    return fixture.find<PromptEdit>(u"prompt"_s)->text();
}

void waitForOffers(WindowFixture &fixture, const QStringList &wanted)
{
    const auto *list = fixture.find<CompletionList>();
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
        WindowFixture fixture;
        fixture.scratch.write(u".gitignore"_s, "out\n"_ba);
        fixture.scratch.write(u"out/notes"_s, "ignored");
        fixture.scratch.write(u"notes"_s, "first");
        fixture.scratch.write(u"docs/my nötes (old)"_s, "the second file");
        fixture.type(u"See @ntes"_s);
        waitForOffers(fixture, {u"@notes"_s, u"@\"docs/my nötes (old)\""_s});
        fixture.press(Qt::Key_Down);
        fixture.press(Qt::Key_Return);
        QCOMPARE(draft(fixture), u"See @\"docs/my nötes (old)\" "_s);
        QVERIFY(!fixture.visible<CompletionList>());

        fixture.converse(u"please"_s, u"Seen."_s);
        VERIFY_CONTAINS(QString::fromUtf8(fixture.server.requests().last().bytes), u"the second file"_s);
    }

    void aCommandIsCompletedOnlyAtTheStart()
    {
        WindowFixture fixture;
        fixture.type(u"/co"_s);
        waitForOffers(fixture, {u"/compact"_s, u"/config"_s, u"/cost"_s, u"/context"_s});
        fixture.press(Qt::Key_Left);
        QVERIFY(!fixture.visible<CompletionList>());
        fixture.press(Qt::Key_Right);
        fixture.press(Qt::Key_Up);
        fixture.press(Qt::Key_Tab);
        QCOMPARE(draft(fixture), u"/context "_s);
        fixture.type(u"/co"_s);
        QVERIFY(!fixture.visible<CompletionList>());
    }

    void escapeClosesTheListAndStopsNothing()
    {
        WindowFixture fixture;
        fixture.server.say({{writeCall(u"a"_s, u"1"_s)}});
        fixture.send(u"Go"_s);
        fixture.type(u"/"_s);
        fixture.find<QWidget>(u"attentionBar"_s);
        fixture.press(Qt::Key_Escape);
        QVERIFY(!fixture.visible<CompletionList>());

        fixture.server.say(u"Written."_s);
        fixture.openDecision();
        fixture.click(u"approve"_s);
        fixture.waitForChat(u"Written."_s);
    }

    void earlierPromptsComeBackAndTheDraftIsKept()
    {
        WindowFixture fixture;
        fixture.converse(u"One"_s, u"First."_s);
        fixture.send(u"/cost"_s);
        fixture.type(u"half"_s);
        fixture.press(Qt::Key_Return, Qt::ShiftModifier);
        fixture.type(u"done"_s);
        for (const QString &shown : {u"half\ndone"_s, u"/cost"_s, u"One"_s, u"One"_s}) {
            fixture.press(Qt::Key_Up);
            QCOMPARE(draft(fixture), shown);
        }
        fixture.press(Qt::Key_Down);
        fixture.press(Qt::Key_Down);
        QCOMPARE(draft(fixture), u"half\ndone"_s);

        fixture.press(Qt::Key_Up);
        fixture.press(Qt::Key_Up);
        fixture.press(Qt::Key_Return);
        fixture.press(Qt::Key_Up);
        fixture.press(Qt::Key_Up);
        QCOMPARE(draft(fixture), u"half\ndone"_s);

        fixture.find<QPlainTextEdit>(u"prompt"_s)->clear();
        fixture.restart();
        fixture.reopen(u"One"_s);
        fixture.waitForChat(u"First."_s);
        fixture.focusPrompt();
        fixture.press(Qt::Key_Up);
        QCOMPARE(draft(fixture), u"One"_s);
    }
};

SYSTOLE_TEST(ComposerTest)

} // namespace

#include "ComposerTest.moc"
