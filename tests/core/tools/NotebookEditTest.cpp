#include "tests/support/Calls.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"

using namespace systole;
using namespace systole::testing;

namespace {

const QByteArray title =
    "{'cell_type': 'markdown', 'id': 'a', 'metadata': {}, 'source': ['# Café \\'[,{\\\\']}";
const QByteArray code =
    "{'cell_type': 'code', 'execution_count': 3, 'id': 'b', 'metadata': {'z': 1.0, 'a': 1e+100},"
    " 'outputs': [{'text': ['1']}], 'source': ['print(1)']}";

/// Returns the notebook as Python, and therefore Jupyter, would save it.
QByteArray saved(const Scratch &scratch, const QByteArrayList &cells, const QByteArray &options,
                 int minor = 5)
{
    scratch.write(
        u"../cells.json"_s,
        QByteArray("{'cells': [" + cells.join(',')
                   + "], 'metadata': {}, 'nbformat': 4, 'nbformat_minor': " + QByteArray::number(minor) + '}')
            .replace('\'', '"'));
    scratch.write(u"../save.py"_s,
                  "import json\nprint(json.dumps(json.load(open('../cells.json')), ensure_ascii=False, "
                      + options + "))");
    return scratch.shell(u"python3 ../save.py"_s).toUtf8();
}

ToolCall notebookCall(const QByteArray &input)
{
    return call(u"NotebookEdit"_s, json("{'notebook_path': 'n.ipynb', " + input + '}'));
}

class NotebookEditTest : public QObject
{
    Q_OBJECT

private slots:
    void theFileIsWhatJupyterWouldHaveSaved_data()
    {
        QTest::addColumn<QByteArray>("options");
        QTest::addColumn<bool>("isFromWindows");
        QTest::newRow("Jupyter's") << "indent=1"_ba << false;
        QTest::newRow("two spaces, CRLF and a BOM") << "indent=2"_ba << true;
        QTest::newRow("one line") << "separators=(',', ':')"_ba << false;
    }

    void theFileIsWhatJupyterWouldHaveSaved()
    {
        QFETCH(QByteArray, options);
        QFETCH(bool, isFromWindows);
        ToolFixture fixture;
        const auto file = [&](const QByteArrayList &cells) {
            QByteArray bytes = saved(fixture.scratch, cells, options, 4);
            return isFromWindows ? "\xef\xbb\xbf" + bytes.replace("\n", "\r\n") : bytes;
        };
        const auto after = [&fixture](const QByteArray &input) {
            return fixture.run(notebookCall(input)).isError ? QByteArray()
                                                            : fixture.scratch.read(u"n.ipynb"_s);
        };
        const QByteArray kept = "'id': 'b', 'metadata': {'z': 1.0, 'a': 1e+100}, ";
        const QByteArray prose = "{'cell_type': 'markdown', " + kept + "'source': ['Words']}";
        const QByteArray added =
            "{'cell_type': 'code', 'execution_count': null, 'metadata': {}, 'outputs': [], 'source': []}";
        fixture.scratch.write(u"n.ipynb"_s, file({title, code}));

        QCOMPARE(after("'cell_id': 'b', 'new_source': 'x = 1\\nprint(\\'世\\')'"),
                 file({title,
                       "{'cell_type': 'code', 'execution_count': null, " + kept
                           + "'outputs': [], 'source': ['x = 1\\n', 'print(\\'世\\')']}"}));
        QCOMPARE(after("'cell_id': 'cell-1', 'cell_type': 'markdown', 'new_source': 'Words'"),
                 file({title, prose}));
        QCOMPARE(after("'edit_mode': 'insert', 'cell_id': 'b', 'new_source': ''"),
                 file({title, prose, added}));
        QCOMPARE(after("'edit_mode': 'delete', 'cell_id': 'cell-2'"), file({title, prose}));
        QCOMPARE(after("'edit_mode': 'delete', 'cell_id': 'a'"), file({prose}));
        QCOMPARE(after("'edit_mode': 'delete', 'cell_id': 'b'"), file({}));
        QCOMPARE(after("'edit_mode': 'insert', 'new_source': ''"), file({added}));
    }

    void aNewCellHasAnIdThatTheModelLearns()
    {
        ToolFixture fixture;
        fixture.scratch.write(u"n.ipynb"_s, saved(fixture.scratch, {title}, "indent=1"));
        const QString result =
            fixture.run(notebookCall("'edit_mode': 'insert', 'cell_id': 'a', 'new_source': 'x'")).text;
        const QString id = fixture.scratch.shell(u"grep -o '[0-9a-f]\\{8\\}' n.ipynb"_s).trimmed();
        QCOMPARE(id.size(), 8);
        VERIFY_CONTAINS(result, id);
    }

    void aCellThatTheUserHasChangedIsNotOverwritten()
    {
        ToolFixture fixture;
        fixture.scratch.write(u"n.ipynb"_s, saved(fixture.scratch, {title, code}, "indent=1"));
        fixture.run(readCall(u"n.ipynb"_s, {{u"limit"_s, 20}}));
        fixture.scratch.write(u"n.ipynb"_s,
                              fixture.scratch.read(u"n.ipynb"_s).replace("print(1)", "print(2)"));
        VERIFY_CONTAINS(fixture.run(notebookCall("'cell_id': 'b', 'new_source': 'x'")).text,
                        u"has changed since"_s);
        QVERIFY(!fixture.run(notebookCall("'cell_id': 'a', 'new_source': 'x'")).isError);
        QVERIFY(fixture.scratch.read(u"n.ipynb"_s).contains("print(2)"));
    }

    void itIsReviewedAndRuledLikeAnyEdit()
    {
        ToolFixture fixture;
        const QByteArray before = saved(fixture.scratch, {title}, "indent=1");
        fixture.scratch.write(u"n.ipynb"_s, before);
        const ToolCall edit = notebookCall("'cell_id': 'a', 'new_source': 'x'");
        for (const QByteArray &rule : {"Edit(*.ipynb)"_ba, "NotebookEdit(*.ipynb)"_ba}) {
            fixture.setRules("{'deny': ['" + rule + "'], 'defaultMode': 'acceptEdits'}");
            QVERIFY(fixture.run(edit).isError);
        }
        fixture.setRules("{}");
        fixture.begin({edit});
        QCOMPARE(std::get<ReviewRequest>(fixture.nextQuestion().subject).changes.first().hunks().size(), 1);
        QCOMPARE(fixture.scratch.read(u"n.ipynb"_s), before);
    }

    void whatCannotBeDoneIsExplained()
    {
        ToolFixture fixture;
        const auto errorFor = [&fixture](const QByteArray &content) {
            fixture.scratch.write(u"n.ipynb"_s, content);
            return fixture.run(notebookCall("'cell_id': 'c', 'new_source': 'x'")).text;
        };
        VERIFY_CONTAINS(errorFor(saved(fixture.scratch, {title, code}, "indent=1")),
                        u"The cells are: a, b."_s);
        VERIFY_CONTAINS(errorFor("{'cells"), u"not valid JSON"_s);
        VERIFY_CONTAINS(errorFor("[]"), u"no list of cells"_s);
        VERIFY_CONTAINS(errorFor(saved(fixture.scratch, {"1"}, "indent=1")), u"no list of cells"_s);
    }
};

SYSTOLE_TEST(NotebookEditTest)

} // namespace

#include "NotebookEditTest.moc"
