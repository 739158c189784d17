#include "tests/support/TestMain.h"
#include "ui/window/Startup.h"

#include <QApplication>

int main(int argc, char **argv)
{
    systole::testing::isolateEnvironment();
    const QApplication application(argc, argv);
    systole::prepareApplication({.theme = systole::ThemeChoice::Dark});
    return systole::testing::runTests(QCoreApplication::arguments());
}
