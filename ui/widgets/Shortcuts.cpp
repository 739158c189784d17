#include "ui/widgets/Shortcuts.h"

#include <QAction>
#include <QMenuBar>

namespace systole {

QMap<QString, QList<QKeySequence>> keysInEffect(const QList<KeyBinding> &bindings,
                                                const QMap<QString, QString> &chosen)
{
    QMap<QString, QList<QKeySequence>> keys;
    QList<QKeySequence> taken;
    for (const KeyBinding &binding : bindings) {
        const QKeySequence key(chosen.value(binding.name), QKeySequence::PortableText);
        if (isUsableShortcut(key) && !taken.contains(key))
            keys.insert(binding.name, {taken.emplace_back(key)});
        else if (chosen.contains(binding.name) && key.isEmpty())
            keys.insert(binding.name, {});
    }
    for (const KeyBinding &binding : bindings) {
        if (!keys.contains(binding.name))
            std::ranges::copy_if(binding.defaultKeys, std::back_inserter(keys[binding.name]),
                                 [&taken](const QKeySequence &key) { return !taken.contains(key); });
    }
    return keys;
}

bool isUsableShortcut(const QKeySequence &key)
{
    if (key.isEmpty() || key[0].key() == Qt::Key_unknown)
        return false;
    const Qt::Key first = key[0].key();
    return key[0].keyboardModifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)
        || first == Qt::Key_Escape || first >= Qt::Key_F1;
}

QString shortcutText(const QWidget &widget, const QString &name)
{
    const auto *menus = widget.window()->findChild<QMenuBar *>(QString(), Qt::FindDirectChildrenOnly);
    const QAction *action = menus ? menus->findChild<QAction *>(name) : nullptr;
    return action ? action->shortcut().toString(QKeySequence::NativeText) : QString();
}

} // namespace systole
