// usage: xvfb-run -s '-screen 0 1440x900x24' window_bench [launches] [frames] [stalls] [review] [remote]
// [project [REPOSITORY]] Measures the window. docs/speed.md has the method.

#include "tests/bench/window/Frames.h"
#include "tests/bench/window/LargeProject.h"
#include "tests/bench/window/Launches.h"
#include "tests/bench/window/Remote.h"
#include "tests/support/TestMain.h"
#include "ui/window/Startup.h"

#include <QFileInfo>

using namespace systole;

int main(int argc, char **argv)
{
    const QByteArray display = qgetenv("DISPLAY");
    const QByteArray authority = qgetenv("XAUTHORITY");
    testing::isolateEnvironment();
    qputenv("DISPLAY", display);
    qputenv("XAUTHORITY", authority);
    qputenv("QT_QPA_PLATFORM", "xcb");

    bench::TimedApplication application(argc, argv);
    prepareApplication({});
    const auto isWanted = [parts = QCoreApplication::arguments().sliced(1)](QStringView part) {
        return parts.isEmpty() || parts.contains(part);
    };
    if (isWanted(u"launches"))
        bench::measureLaunches();
    if (isWanted(u"frames"))
        bench::measureFrames(application);
    if (isWanted(u"stalls"))
        bench::measureStalls(application);
    if (isWanted(u"review"))
        bench::measureLargeReview(application);
    if (isWanted(u"remote"))
        bench::measureRemote(application);
    if (const QFileInfo last(QCoreApplication::arguments().last()); isWanted(u"project"))
        bench::measureLargeProject(application, last.isDir() ? last.absoluteFilePath() : QString());
}
