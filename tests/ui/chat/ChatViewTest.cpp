#include "ui/chat/ChatView.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QAccessible>
#include <QClipboard>
#include <QGuiApplication>
#include <QRandomGenerator>
#include <QScrollBar>

#include <numeric>

using namespace systole;
using namespace systole::testing;

namespace {

struct Fixture {
    ChatModel model;
    Highlighter highlighter;
    ChatView view{model, highlighter};

    Fixture()
    {
        view.resize(700, 500);
        view.show();
    }

    void stream(const QString &text) { model.apply({{}, Delta{0, Delta::Kind::Text, text}}); }

    void answer(const QString &text)
    {
        model.apply({{}, ResponseStarted()});
        stream(text);
        model.apply({{}, MessageRecorded{std::make_shared<Message>(Message{.author = Author::Model})}});
    }

    bool paints(ColourRole token)
    {
        const QImage image = view.viewport()->grab().toImage().convertToFormat(QImage::Format_RGB32);
        const QColor wanted = colour(token);
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const QColor found = image.pixelColor(x, y);
                if (std::abs(found.red() - wanted.red()) + std::abs(found.green() - wanted.green())
                        + std::abs(found.blue() - wanted.blue())
                    < 30)
                    return true;
            }
        }
        return false;
    }
};

class ChatViewTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyRowsNearTheViewportAreLaidOut()
    {
        Fixture f;
        f.view.hide();
        for (int message = 0; message < 10'000; ++message)
            f.answer(u"Message %1"_s.arg(message));
        f.view.show();
        QVERIFY(f.view.rowRect(9999).intersects(f.view.viewport()->rect()));
        f.view.verticalScrollBar()->setValue(0);
        QCOMPARE(f.view.rowRect(0).top(), 0);
        QVERIFY(f.view.layouts().cachedLayouts() < 100);
    }

    void itFollowsTheStreamOnlyFromTheBottom()
    {
        Fixture f;
        f.answer(
            u"A paragraph that is long enough to wrap in a narrow view, and to take more lines there.\n\n"_s
                .repeated(100));
        QScrollBar *bar = f.view.verticalScrollBar();
        QCOMPARE(bar->value(), bar->maximum());

        bar->setValue(bar->value() - 700);
        const int row = f.view.rowAt({});
        const int top = f.view.rowRect(row).top();
        f.model.apply({{}, ResponseStarted()});
        f.stream(u"More.\n\n"_s.repeated(50));
        f.view.resize(400, 500);
        QCOMPARE(f.view.rowRect(row).top(), top);

        bar->setValue(bar->maximum());
        f.stream(u"Yet more.\n\n"_s.repeated(50));
        QVERIFY(f.view.rowRect(f.model.rowCount() - 1).intersects(f.view.viewport()->rect()));
    }

    void aSelectionSpansRows()
    {
        Fixture f;
        const QString code = u"line\n"_s.repeated(2LL * CodeRow::maxLines) + u"last"_s;
        f.answer(u"First **row**\n\n- second\n\nThird"_s);
        QWidget *viewport = f.view.viewport();
        QTest::mousePress(viewport, Qt::LeftButton, {}, f.view.rowRect(0).bottomLeft());
        QTest::mousePress(viewport, Qt::LeftButton, Qt::ShiftModifier, f.view.rowRect(2).bottomRight());
        QCOMPARE(f.view.selectedText(), u"First row\n• second\nThird"_s);

        f.answer(u"```\n%1\n```"_s.arg(code));
        QTest::keyClick(&f.view, Qt::Key_Down);
        QTest::keyClick(&f.view, Qt::Key_End, Qt::ShiftModifier);
        QTest::keyClick(&f.view, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), code);
    }

    void aHugeLineIsLaidOutInSlicesAndCopiedWhole_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("fence");
        QTest::newRow("words") << u"some words "_s.repeated(2000) + u"end\nnext"_s << QString();
        QTest::newRow("pairs") << u'x' + u"🙂"_s.repeated(5000) << QString();
        QTest::newRow("code") << u"a\n\n"_s + u"🙂x"_s.repeated(5000) + u"\n\nb"_s << u"\n```\n"_s;
    }

    void aHugeLineIsLaidOutInSlicesAndCopiedWhole()
    {
        QFETCH(QString, text);
        QFETCH(QString, fence);
        Fixture f;
        f.answer(fence + text + fence);
        for (const ChatRow &row : f.model.rows())
            QVERIFY(plainText(row).size() < 3100 && plainText(row).isValidUtf16());
        f.view.selectAll();
        QCOMPARE(f.view.selectedText(), text);
    }

    void thinkingIsFoldedUntilOpened()
    {
        Fixture f;
        f.model.apply({{}, Delta{0, Delta::Kind::Thinking, u"Some\nlong\nthought"_s}});
        const QRect folded = f.view.rowRect(0);
        QTest::mouseClick(f.view.viewport(), Qt::LeftButton, {}, {60, folded.bottom() - 10});
        QCOMPARE(f.view.rowRect(0).height(), folded.height() + 3 * lineHeight);
    }

    void codeGetsItsColoursFromTheHelper()
    {
        Fixture f;
        f.answer(u"```python\nimport math\nclass MMM: return\n```"_s);
        QVERIFY(!f.paints(&Theme::keyword));
        waitUntil([&f] { return f.paints(&Theme::keyword); });
    }

    void rowsAreAccessible()
    {
        Fixture f;
        f.answer(u"One\n\nTwo"_s);
        const QAccessibleInterface *list = QAccessible::queryAccessibleInterface(&f.view);
        QCOMPARE(list->childCount(), 2);
        QCOMPARE(list->child(1)->text(QAccessible::Name), u"Two"_s);
        QCOMPARE(list->indexOfChild(list->child(1)), 1);
    }

    void theHeightIndexAgreesWithPlainSums()
    {
        QRandomGenerator random(5);
        HeightIndex index;
        QList<int> heights;
        for (int step = 0; step < 3000; ++step) {
            if (step % 500 == 499) {
                heights.resize(random.bounded(heights.size()));
                index.truncate(heights.size());
            }
            index.append(heights.emplace_back(1 + random.bounded(99)));
            const int changed = random.bounded(heights.size());
            index.setHeight(changed, heights[changed] = 1 + random.bounded(99));

            const int row = random.bounded(heights.size());
            const int top = std::accumulate(heights.begin(), heights.begin() + row, 0);
            QCOMPARE(index.top(row), top);
            QCOMPARE(index.rowAt(top + random.bounded(heights[row])), row);
        }
    }

    void aNewToDoListFoldsTheOneThatWasReopened()
    {
        const Event todos{{}, TodosChanged{{Todo{u"Look"_s}}}};
        ChatModel model;
        model.showHistory(ChatModel::rowsFor({todos}));
        model.apply(todos);
        QVERIFY(!std::get<TodoRow>(model.row(0)).open);
        QVERIFY(std::get<TodoRow>(model.row(1)).open);
    }
};

SYSTOLE_TEST(ChatViewTest)

} // namespace

#include "ChatViewTest.moc"
