#include "tests/support/TestMain.h"

int main(int argc, char **argv)
{
    systole::testing::isolateEnvironment();
    const QCoreApplication application(argc, argv);
    return systole::testing::runTests(QCoreApplication::arguments());
}
