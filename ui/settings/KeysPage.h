#pragma once

#include "core/settings/SettingsWriter.h"
#include "ui/widgets/Shortcuts.h"
#include "ui/widgets/SpanDelegate.h"

#include <QWidget>

class QKeySequenceEdit;
class QLineEdit;
class QListWidget;

namespace systole {

class TextLabel;

/// Lists the menus' commands with their keys, and lets the user give them other keys.
class KeysPage : public QWidget
{
    Q_OBJECT

public:
    KeysPage(const QList<KeyBinding> &bindings, const QMap<QString, QString> &chosen,
             QWidget *parent = nullptr);

signals:
    void changed(const systole::UserSetting &setting);

private:
    SpanDelegate::Content describe(const QModelIndex &index) const;
    QString keyTextOf(const KeyBinding &binding) const;
    void record();
    void bind(const QKeySequence &key);
    /// Passing nullopt brings the default key back.
    void choose(const QString &name, const std::optional<QString> &key);
    void refresh();

    QList<KeyBinding> m_bindings;
    QMap<QString, QString> m_chosen;
    QMap<QString, QList<QKeySequence>> m_keys;
    QLineEdit *m_filter;
    QListWidget *m_list;
    QKeySequenceEdit *m_recorder;
    TextLabel *m_notice;
};

} // namespace systole
