// This Qt plugin makes any program print a line when each kind of widget is first painted.

#include <QAbstractScrollArea>
#include <QCoreApplication>
#include <QEvent>
#include <QGenericPlugin>
#include <QScrollBar>
#include <QSet>
#include <QTextStream>

using namespace Qt::StringLiterals;

class PaintProbe : public QGenericPlugin
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "PaintProbe.json")

public:
    QObject *create(const QString &, const QString &) override
    {
        QCoreApplication::instance()->installEventFilter(this);
        return new QObject;
    }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (event->type() != QEvent::Paint)
            return false;
        const auto *area = qobject_cast<QAbstractScrollArea *>(watched->parent());
        if (watched->inherits("QMainWindow"))
            report(u"window"_s);
        else if (area && area->inherits("QPlainTextEdit"))
            report(u"text box"_s);
        else if (area && area->inherits("systole::ChatView") && area->verticalScrollBar()->maximum() > 0)
            report(area->verticalScrollBar()->maximum() > longHistory ? u"chat, whole"_s : u"chat"_s);
        return false;
    }

private:
    /// The scroll range, in pixels, above which the whole history is taken to be loaded.
    static constexpr int longHistory = 100'000;

    void report(const QString &kind)
    {
        if (m_reported.contains(kind))
            return;
        m_reported.insert(kind);
        QMetaObject::invokeMethod(
            this, [kind] { QTextStream(stdout) << kind << Qt::endl; }, Qt::QueuedConnection);
    }

    QSet<QString> m_reported;
};

#include "PaintProbe.moc"
