#include "tests/support/TestMain.h"
#include "tests/support/UserNamespaces.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/widgets/Widgets.h"

#include <QAbstractButton>

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests the window on a system where the sandbox cannot start.
class NoSandboxWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { denyUserNamespaces(); }

    void theStatusBarSaysWhenThereIsNoSandbox()
    {
        WindowFixture fixture;
        QCOMPARE(fixture.find<QAbstractButton>(u"sandboxState"_s)->text(), u"No sandbox"_s);
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"remedy"_s)->text(), u"user namespaces"_s);
    }

    void withoutASandboxDraftIsDisabledWithTheReason()
    {
        WindowFixture fixture;
        auto *segment = fixture.find<QAbstractButton>(u"mode-draft"_s);
        waitUntil([segment] { return !segment->isEnabled(); });
        VERIFY_CONTAINS(segment->toolTip(), u"user namespaces"_s);
    }
};

SYSTOLE_TEST(NoSandboxWindowTest)

} // namespace

#include "NoSandboxWindowTest.moc"
