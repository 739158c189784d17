#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "ui/diff/DiffView.h"
#include "ui/diff/Outline.h"
#include "ui/highlight/Highlighter.h"
#include "ui/review/CommentBox.h"
#include "ui/review/ImageComparison.h"
#include "ui/review/ReviewDialog.h"
#include "ui/widgets/Widgets.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QAccessible>
#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QSignalSpy>
#include <QTreeView>

using namespace systole;

namespace {

using Kind = FileState::Kind;

FileChange textChange(const QString &path, const QByteArray &before, const QByteArray &after)
{
    return {u"/p/"_s + path, FileState::file(before), FileState::file(after)};
}

/// A session that answers nothing, for a review that needs no answers.
class SilentSession : public SessionConnection
{
public:
    QString sessionId() const override { return {}; }
    void sendRequest(const Request &, const ReplyHandler &) override {}
};

struct Review {
    SilentSession session;
    Highlighter highlighter;
    ReviewDialog dialog;
    QTreeView *tree = dialog.findChild<QTreeView *>();

    explicit Review(const ChangeSet &changes)
        : dialog({u"id"_s, ReviewRequest{.changes = changes, .renames = findRenames(changes)}},
                 {session, highlighter, u"/p"_s}, nullptr)
    {
        dialog.show();
        dialog.arm();
        std::ignore = QTest::qWaitForWindowActive(&dialog);
    }

    QStringList rows() const
    {
        QStringList texts;
        for (QModelIndex row = tree->model()->index(0, 0); row.isValid(); row = tree->indexBelow(row))
            texts.append(row.data().toString());
        return texts;
    }

    QString text(const QString &name) const { return dialog.findChild<SpanLabel *>(name)->text(); }

    HunkSelection approve()
    {
        const QSignalSpy decisions(&dialog, &DecisionDialog::decided);
        QTest::keyClick(&dialog, Qt::Key_Return, Qt::ControlModifier);
        return decisions.first().first().value<Answer>().hunks;
    }
};

/// Tests how a review names and orders its files and hunks.
class OverviewTest : public QObject
{
    Q_OBJECT

private slots:
    void aRenameIsOneFileWithOneDecision()
    {
        const QByteArray text = "first line\nsecond line\nthird line\nfourth line\n";
        Review review({{u"/p/io.py"_s, FileState(), FileState::file(text + "new\n")},
                       {u"/p/other.py"_s, FileState::file("third line\nnothing else is alike in this file\n"),
                        FileState()},
                       {u"/p/util.py"_s, FileState::file("old\n" + text), FileState()}});
        QCOMPARE(review.rows(),
                 (QStringList{u"io.py"_s, u"renamed, 92% alike"_s, u"other.py"_s, u"file deleted"_s}));
        const auto *diff = review.dialog.findChild<DiffView *>();
        QCOMPARE(diff->rowText(2), u"Removed line 1: old"_s);
        QTest::keyClicks(review.dialog.focusWidget(), u"rc"_s);
        const LineComment comment = review.dialog.findChild<CommentBox *>()->comment();
        QCOMPARE(std::pair(comment.file, comment.quote), std::pair(2, u"old\n"_s));
        QTest::keyClick(review.dialog.focusWidget(), Qt::Key_Escape);
        QCOMPARE(review.text(u"totals"_s), u"1 accepted · 1 rejected"_s);
        QCOMPARE(review.approve(), (HunkSelection{{false}, {true}, {false}}));
    }

    void aMovedBlockNamesItsOtherPlace()
    {
        const QByteArray block = "def retry(attempts):\n    wait(attempts * 2)\n    return attempts + 1\n";
        const Review review({textChange(u"a.py"_s, "keep\n" + block, "keep\n"),
                             textChange(u"b.py"_s, "x\n", "x\nclass B:\n  " + block)});
        const auto *diff = review.dialog.findChild<DiffView *>();
        testing::waitUntil([diff] { return !diff->files().first().moves.isEmpty(); });
        QCOMPARE(diff->files().first().moves.first().note, u"moved to b.py:3"_s);
        QCOMPARE(diff->files().last().moves.first().note, u"moved from a.py:2, with other white space"_s);
        QCOMPARE(diff->files().last().moves.first().lines, (LineRange{2, 3}));
    }

    void anImageIsShownBeforeAndAfter()
    {
        QImage image(30, 20, QImage::Format_RGB32);
        image.fill(Qt::magenta);
        QBuffer png;
        image.save(&png, "PNG");
        const Review review(
            {{u"/p/logo.PNG"_s, FileState::file("\0broken"_ba), FileState::file(png.data())}});
        auto *images = review.dialog.findChild<ImageComparison *>();
        testing::waitUntil([images] { return !images->accessibleDescription().isEmpty(); });
        QVERIFY(images->accessibleDescription().startsWith(u"Before: cannot be shown")
                && images->accessibleDescription().endsWith(u"After: 30 × 20"));
        QCOMPARE(images->grab().toImage().pixelColor(images->width() / 2 + 5, 30), QColor(Qt::magenta));
    }
    void aHunkIsNamedAfterWhatItChanges_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("title");
        QTest::newRow("import") << u"from a import @\n"_s << u"imports"_s;
        QTest::newRow("field") << u"class A:\n    tries: int = @\n"_s << u"tries"_s;
        QTest::newRow("method") << u"class A:\n    def wait(self):\n        if x:\n\n            y(@)\n"_s
                                << u"wait()"_s;
        QTest::newRow("signature") << u"class A:\n    async def wait(@):\n"_s << u"wait()"_s;
        QTest::newRow("C++") << u"void A::run(int x)\r\n{\r\n    for (;;) {\r\n#if X\r\n        f(@);\r\n"_s
                             << u"A::run()"_s;
        QTest::newRow("Go") << u"func (s *S) Serve() {\n\treturn @\n"_s << u"Serve()"_s;
        QTest::newRow("arrow") << u"export const load = async (id) => {\n  go(@)\n"_s << u"load()"_s;
        QTest::newRow("prose") << u"Some words @\n"_s << u"Some words new"_s;
    }

    void aHunkIsNamedAfterWhatItChanges()
    {
        QFETCH(QString, text);
        QTEST(hunkTitle(textChange({}, text.toUtf8().replace('@', "old"), text.toUtf8().replace('@', "new")),
                        0),
              "title");
    }

    void aFolderStandsForItsFiles()
    {
        Review review({textChange(u"src/a"_s, "1", "2"), textChange(u"top"_s, "3", "4"),
                       textChange(u"src/b"_s, "5", "6")});
        const QAbstractItemModelTester tester(review.tree->model());
        QCOMPARE(review.rows().join(u' '), u"src a 2 b 6 top 4"_s);

        const QModelIndex folder = review.tree->model()->index(0, 0);
        const QPoint row = review.tree->visualRect(folder).topLeft() + QPoint(0, 14);
        QTest::mouseClick(review.tree->viewport(), Qt::LeftButton, {}, row + QPoint(40, 0));
        QTest::mouseClick(review.tree->viewport(), Qt::LeftButton, {}, row + QPoint(18, 0));
        QCOMPARE(review.rows().join(u' '), u"src top 4"_s);
        QTest::keyClicks(&review.dialog, u"jja"_s);
        QCOMPARE(folder.data(Qt::CheckStateRole), Qt::PartiallyChecked);
        QCOMPARE(review.approve(), HunkSelection({{false}, {true}, {true}}));
    }

    void whatNoLineShowsIsSaidInWordsAndCannotBeEdited()
    {
        Review review({{u"/p/gone"_s, FileState::file("a\n"), FileState()},
                       {u"/p/logo"_s, FileState::file("\0"_ba), FileState::file("\0\1\2"_ba)},
                       {u"/p/run"_s, FileState{Kind::File, "a\n", 0644}, FileState{Kind::File, "a\n", 0755}},
                       {u"/p/bom"_s, FileState::file("a\n"),
                        FileState::file("\xef\xbb\xbf"
                                        "a\n")},
                       {u"/p/blob"_s, FileState(), FileState::file("\0"_ba)}});
        QCOMPARE(review.rows().join(u'|'),
                 u"gone|file deleted|logo|binary, 1 bytes → 3 bytes|run|mode 644 → 755|bom|another encoding "
                 u"or byte order mark|"
                 "blob|binary file created"_s);
        QTest::keyClicks(&review.dialog, u"ejerjejeje"_s);
        QVERIFY(!review.dialog.findChild<QWidget *>(u"confirmInset"_s));
        QCOMPARE(review.approve(), HunkSelection({{true}, {false}, {true}, {true}, {true}}));
    }

    void findingAndFilteringDecideNothing()
    {
        Review review({textChange(u"a"_s, "1\n", "are lex\n"), textChange(u"b"_s, "2\n", "3\n"),
                       textChange(u"c"_s, "4\n", "ARE LEX\n")});
        const auto *diff = review.dialog.findChild<DiffView *>();
        QTest::keyClick(&review.dialog, Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(review.dialog.focusWidget(), u"are lex"_s);
        testing::waitUntil([&review] { return review.text(u"diffMatches"_s) == u"1 of 2"; });
        QTest::keyClick(review.dialog.focusWidget(), Qt::Key_Return);
        QCOMPARE(review.text(u"diffMatches"_s), u"2 of 2"_s);
        QCOMPARE(diff->currentFile(), 2);
        QTest::keyClick(review.dialog.focusWidget(), Qt::Key_Escape);
        QVERIFY(review.dialog.isVisible());

        QTest::keyClick(&review.dialog, Qt::Key_P, Qt::ControlModifier);
        QTest::keyClicks(review.dialog.focusWidget(), u"b"_s);
        QCOMPARE(diff->currentFile(), 1);
        QCOMPARE(review.approve(), HunkSelection({{true}, {true}, {true}}));
    }

    void aRepeatedChangeIsOneDecisionWithoutItsExceptions()
    {
        Review review({textChange(u"a"_s, "fetch(1)\n", "get(1)\n"),
                       textChange(u"b"_s, "x = fetch(fetch)\r\n", "x = get(get)\r\n"),
                       textChange(u"c"_s, "fetch(1, safe)\n", "get(1, unsafe)\n"),
                       textChange(u"d"_s, "fetch\nfetch\n", "get\nget\n"),
                       textChange(u"e"_s, "fetch\n", "get\nextra\n"),
                       textChange(u"f"_s, "é = fetch\n", "é = get\n"),
                       textChange(u"g"_s, "a.fetch\n", "a.get\n"), textChange(u"h"_s, "other\n", "thing\n")});
        testing::waitUntil([&review] { return review.dialog.findChild<SpanLabel *>(u"repeatedChange"_s); });
        QCOMPARE(review.text(u"repeatedChange"_s), u"All 5 hunks"_s);
        QTest::keyClick(&review.dialog, Qt::Key_R, Qt::ShiftModifier);

        auto *exceptions = review.dialog.findChild<QAbstractButton *>(u"exceptions"_s);
        for (const int file : {2, 4, 2}) {
            exceptions->click();
            QCOMPARE(review.dialog.findChild<DiffView *>()->currentFile(), file);
        }
        QCOMPARE(review.approve(),
                 HunkSelection({{false}, {false}, {true}, {false}, {true}, {false}, {false}, {true}}));
    }

    void whitespaceIsHiddenButCounted()
    {
        Review review({textChange(u"a"_s, "x y\n", "\tx  y\n"), textChange(u"b"_s, "2\n", "3\n")});
        QTest::keyClicks(&review.dialog, u"wr"_s);
        VERIFY_CONTAINS(review.dialog.findChild<QAbstractButton *>(u"hideWhitespace"_s)->text(), u"1 hunk"_s);
        QCOMPARE(review.approve(), HunkSelection({{true}, {false}}));
    }

    void aHunkOutOfViewIsUnseenUntilTheUserGoesThere()
    {
        const QByteArray filler = QByteArray("new\n").repeated(200);
        Review review({textChange(u"a"_s, "1\n", "2\n"), textChange(u"b"_s, "", filler),
                       textChange(u"c"_s, "3\n", "4\n")});
        VERIFY_CONTAINS(review.dialog.findChild<QAbstractButton *>(u"approve"_s)->text(), u"2 unseen"_s);
        // The long hunk's end never comes into view.
        QTest::keyClicks(&review.dialog, u"nn"_s);
        QCOMPARE(review.text(u"seenCount"_s), u"2 of 3 seen"_s);
    }

    void selectedLinesAreCopied()
    {
        Review review({textChange(u"a"_s, "old\n", "one\n\ttwo\nthree\n")});
        QWidget *diff = review.dialog.findChild<DiffView *>();
        QTest::keyClick(diff, Qt::Key_Down, Qt::ShiftModifier);
        QTest::keyClick(diff, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), u"one\n\ttwo\n"_s);
    }

    void aScreenReaderGetsEachRow()
    {
        Review review({textChange(u"a"_s, "same\nold words\n", "same\nnew words\n")});
        const QAccessibleInterface *diff =
            QAccessible::queryAccessibleInterface(review.dialog.findChild<DiffView *>());
        QCOMPARE(diff->child(0)->text(QAccessible::Name), u"a"_s);
        QCOMPARE(diff->child(1)->text(QAccessible::Name), u"Hunk 1, accepted: new words"_s);
        QCOMPARE(diff->child(2)->text(QAccessible::Name), u"Line 1: same"_s);
        int start = 0;
        int end = 0;
        QCOMPARE(
            diff->focusChild()->textInterface()->textAfterOffset(0, QAccessible::LineBoundary, &start, &end),
            u"Added line 2: new words"_s);
    }
};

SYSTOLE_TEST(OverviewTest)

} // namespace

#include "OverviewTest.moc"
