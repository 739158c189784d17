// This minimal Qt window is the baseline that Systole's window is compared with.

#include <QApplication>
#include <QMainWindow>
#include <QPlainTextEdit>

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    QMainWindow window;
    window.setCentralWidget(new QPlainTextEdit);
    window.resize(1440, 868);
    window.show();
    return QApplication::exec();
}
