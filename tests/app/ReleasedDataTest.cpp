#include "core/checkpoints/ChangeRecorder.h"
#include "core/platform/Files.h"
#include "core/store/ComposerStateFile.h"
#include "core/workspace/DiskWorkspace.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"

#include <QCborArray>
#include <QCborMap>
#include <QDirIterator>

using namespace systole;
using namespace systole::testing;

namespace {

const QString storedRoot = u"/tmp/fixture/project"_s;
const QString rewoundSession = u"ec903bbf-e121-4d7d-97cd-9ee587f030d8"_s;
const QString draftSession = u"5cb363d1-9427-45b4-a222-3cd4e4a0fc39"_s;

QCborValue withRoot(const QCborValue &value, const QString &root)
{
    QCborArray array;
    for (const QCborValue item : value.toArray())
        array.append(withRoot(item, root));
    QCborMap map;
    for (const auto &[key, item] : value.toMap())
        map.insert(key, withRoot(item, root));
    if (value.isString())
        return value.toString().replace(storedRoot, root);
    return value.isArray() ? QCborValue(array) : value.isMap() ? QCborValue(map) : value;
}

/// Runs the program on all the data that release 0.4.1 stored for a project.
struct UpgradedProgram : Program {
    UpgradedProgram()
    {
        const Locations locations = scratch.locations();
        scratch.shell(u"f='%1/tests/released/0.4.1'; mkdir -p ../home/.config ../home/.local/share; "
                      "cp -r \"$f\"/project/* .; mv dot-systole .systole; cp -r \"$f/config\" '%2'; "
                      "cp -r \"$f/data\" '%3'; mv '%3'/memory/* '%4'"_s.arg(
                          QStringLiteral(SYSTOLE_SOURCE_DIR), locations.userConfig, locations.data,
                          locations.memoryFolder(scratch.root())));
        for (QDirIterator files(locations.home, {u"*.json*"_s, u"*.cbor"_s}, QDir::Files | QDir::Hidden,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            QByteArray bytes = readRegularFile(path, 1 << 20).value();
            bytes = path.endsWith(u".cbor") ? withRoot(QCborValue::fromCbor(bytes), scratch.root()).toCbor()
                                            : bytes.replace(storedRoot.toUtf8(), scratch.root().toUtf8());
            saveFile(path, bytes).value();
        }
    }
};

class ReleasedDataTest : public QObject
{
    Q_OBJECT

private slots:
    void aCompactedAndRewoundSessionCanBeResumed()
    {
        UpgradedProgram program;
        QCOMPARE(program.ask(u"Go on."_s, {}, {u"--resume"_s, rewoundSession}), 0);
        VERIFY_LACKS(program.errors, u"Damaged"_s);
        for (const QString &kept : {u"First: change a.txt."_s, u"Second: write three."_s, u"Wrote three."_s})
            VERIFY_CONTAINS(program.sent(), kept);
        VERIFY_LACKS(program.sent(), u"Changed a.txt."_s);
        VERIFY_LACKS(program.sent(), u"Third: write four."_s);
    }

    void itsChangesCanStillBeRewound()
    {
        const UpgradedProgram program;
        const Locations locations = program.scratch.locations();
        const QString root = program.scratch.root();
        const DiskWorkspace project(root, locations.undoJournals());
        ChangeRecorder recorder({locations.snapshots(), locations.sessionFolder({}), rewoundSession, root},
                                {}, {});
        const RewindPlan plan = recorder.plan(u"the start"_s, false, project, project).value();
        QCOMPARE(plan.items.size(), 1);
        QCOMPARE(plan.items.first().change.after().bytes, "one\n");
    }

    void aDraftIsApplied()
    {
        UpgradedProgram program;
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, draftSession}), 0);
        QCOMPARE(program.scratch.read(u"b.txt"_s), "bee\ndrafted\n");
        QCOMPARE(program.scratch.read(u"c.txt"_s), "new\n");
    }

    void aKilledApplyIsTakenBack()
    {
        UpgradedProgram program;
        QCOMPARE(program.scratch.read(u"d.txt"_s), "half\n");
        QCOMPARE(program.ask(u"Go."_s), 0);
        QCOMPARE(program.scratch.read(u"d.txt"_s), "dee\n");
    }

    void settingsTrustAndNotesHold()
    {
        UpgradedProgram program;
        program.scratch.write(u"private.txt"_s, "plum\n");
        program.ask(
            u"Run the walnut tests."_s,
            {readCall(u"private.txt"_s), bashCall(u"echo trusted -n > /tmp/x; echo trusted by you"_s)});
        VERIFY_CONTAINS(program.results().at(0), u"Denied by the user's rule Read(private.txt)"_s);
        VERIFY_CONTAINS(program.results().at(1), u"trusted by you"_s);
        VERIFY_LACKS(program.errors, u"trust"_s);
        VERIFY_CONTAINS(program.sent(), u"The walnut tests run with make check."_s);
    }

    void anUnsentPromptComesBack()
    {
        const UpgradedProgram program;
        ComposerStateFile unsent(program.scratch.locations(), rewoundSession, program.scratch.root());
        QCOMPARE(unsent.load().draft.text, u"Not sent yet"_s);
    }
};

SYSTOLE_TEST(ReleasedDataTest)

} // namespace

#include "ReleasedDataTest.moc"
