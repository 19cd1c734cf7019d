import type { Random } from '../../../base/random.js';
import { placePhrase, quoted } from '../../built-in/wording/chinese-instructions.js';
import type { Deed, Entry, Sequel, WriteStep } from '../plan.js';
import type { WritePhrases } from './narrate.js';

const fieldName = (label: string): string => (label ? `${quoted(label)}一栏` : '文本框');

function entryClause({ label, value, how }: Entry, random: Random): string {
  const text = quoted(String(value));
  if (how === 'switch') return `${value ? random.pick(['开启', '启用']) : '关闭'}${quoted(label)}`;
  if (how === 'append') return `在${label ? quoted(label) : '正文'}末尾加上${text}`;
  if (how === 'rename') return `${random.pick(['改名为', '重命名为'])}${text}`;
  if (how === 'replace') return `把${label ? quoted(label) : '正文'}${random.pick(['改成', '换成'])}${text}`;
  if (how === 'choose') return `把${quoted(label)}${random.pick(['设为', '改成'])}${text}`;
  return `${label ? quoted(label) : '正文'}${random.pick(['填', '填写', '写上'])}${text}`;
}

function deedClause(deed: Deed, random: Random): string {
  const { type, command, entries, subject, isInRow, opener, probes, correction } = deed;
  if (entries.length === 0) return `${isInRow ? `对${quoted(subject)}` : ''}执行${quoted(command)}`;
  const details = entries.map((entry) => entryClause(entry, random)).join('，');
  const probing = probes ? '先直接提交空表单看看提示，再' : '';
  const fallback = correction
    ? `。如果${fieldName(correction.label)}的内容不被接受，就改用${quoted(String(correction.value))}`
    : '';
  if (type === 'create') return `${probing}完成${quoted(opener ?? command)}：${details}${fallback}`;
  const editing = isInRow || entries[0]?.how === 'rename' ? `编辑${quoted(subject)}，` : '';
  return `${editing}${probing}${details}，${random.pick(['然后保存', `再用${quoted(command)}保存`])}${fallback}`;
}

function sequelClause(sequel: Sequel, random: Random): string {
  if (sequel.type === 'do') return deedClause(sequel.deed, random);
  if (sequel.type === 'see') return random.pick(['确认它已经列在那里', '看看它是否显示出来了']);
  return `${sequel.type === 'go' ? random.pick(['进入', '转到']) : '打开'}${quoted(sequel.label)}`;
}

function situation(previous: WriteStep | undefined): string {
  const name = quoted(previous?.label ?? '');
  const filled = `${fieldName(previous?.label ?? '')}已经填好。`;
  const after: Record<WriteStep['role'], string> = {
    reveal: `已经用了${name}。`,
    type: filled,
    replace: filled,
    correct: filled,
    switch: `${name}已经${previous?.value ? '开启' : '关闭'}。`,
    list: '选项列表已经展开。',
    choose: `已经选中${name}。`,
    probe: '空表单被退回，页面上出现了错误提示。',
    send: `刚才用了${name}。`,
    confirm: '已经确认。',
    go: `现在在${name}。`,
    open: `${name}已经打开。`,
  };
  return previous ? after[previous.role] : '';
}

export const CHINESE: WritePhrases = {
  instruction({ deed, sequels, terms: all }, terms, random) {
    const there = terms.length > 0 || all.length === 0 ? `在${placePhrase(terms, random)}中` : '';
    const after = sequels.map((sequel) => sequelClause(sequel, random)).join('，');
    const ending = after && `${random.pick(['然后', '完成后', '接着'])}${after}。`;
    return `${random.pick(['', '', '请', '帮我'])}${there}${deedClause(deed, random)}。${ending}`;
  },
  act({ role, label, value }, previous, touch, random) {
    const press = touch === 'long-press' ? '长按' : '点击';
    const control = value === undefined ? quoted(label) : `${quoted(String(value))}那一行的${quoted(label)}`;
    const [name, text, field] = [quoted(label), quoted(String(value)), fieldName(label)];
    const words: Record<WriteStep['role'], [thoughts: string[], summary: string]> = {
      type: [
        [`任务给出的内容是${text}，我把它输入到${field}。`, `按任务要求，在${field}输入${text}。`],
        `在${field}输入了${text}。`,
      ],
      reveal: [[`要完成任务，先${press}${control}。`], `${press}了${control}。`],
      replace: [[`${field}里还是原来的内容。我输入${text}来替换它。`], `把${field}的内容换成了${text}。`],
      correct: [
        [`表单被退回，页面上出现了错误提示。按任务要求，在${field}改为输入${text}。`],
        `把${field}的内容改成了${text}。`,
      ],
      switch: [[`任务要求${value ? '开启' : '关闭'}${name}，我点击它。`], `${value ? '开启' : '关闭'}了${name}。`],
      list: [[`要选${text}，得先点击${name}展开选项。`], `展开了${name}的选项。`],
      choose: [[`任务要的是${name}，我点击它。`], `选择了${name}。`],
      probe: [[`任务要求先提交空表单，我点击${name}。`], `在表单为空时点击了${name}。`],
      send: [[`接下来点击${control}。`, `现在可以点击${control}了。`], `点击了${control}。`],
      confirm: [[`页面要求确认，我点击${name}。`], `用${name}确认了操作。`],
      go: [[`下一步要去${name}，我点击它。`], `打开了${name}。`],
      open: [[`下一步要打开${name}，我点击它。`], `打开了${name}。`],
    };
    const [thoughts, summary] = words[role];
    return { thought: situation(previous) + random.pick(thoughts), summary };
  },
  scroll({ role, label }, direction) {
    const sought = ['type', 'replace', 'correct'].includes(role)
      ? fieldName(label)
      : ['reveal', 'send', 'probe', 'confirm'].includes(role)
        ? '要用的按钮'
        : quoted(label);
    const way = direction === 'up' ? '向上' : '向下';
    return { thought: `还看不到${sought}，我${way}滚动页面。`, summary: `${way}滚动了页面。` };
  },
  stop({ sequels }, random) {
    const last = sequels.at(-1);
    const state =
      !last || last.type === 'do'
        ? '更改已经生效'
        : `${quoted(last.label)}已经${last.type === 'see' ? '列在这里' : '打开'}`;
    return `${state}，${random.pick(['任务完成。', '可以结束了。'])}`;
  },
};
